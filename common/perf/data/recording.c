#include "common/perf/data/recording.h"

void recording_open(struct recording *recording, struct input *input)
{
    recording->files = (struct map){0};
    container_open(&recording->container, input);
    code_files_read(&recording->files, &recording->container);
    events_init(&recording->events, &recording->container);
    records_init(&recording->records, &recording->container);
    processes_init(&recording->processes, &recording->files);
}

static void decode_sample(struct recorded_event *event, struct record *record,
                          struct recorded_sample *sample)
{
    enum { UNUSED = PERF_SAMPLE_TIME | PERF_SAMPLE_ADDR | PERF_SAMPLE_ID };
    struct binary *body = &record->body;
    uint64_t fields = event->attr.sample_type;

    binary_take_u64_if(body, fields & PERF_SAMPLE_IDENTIFIER);
    sample->ip = binary_take_u64_if(body, fields & PERF_SAMPLE_IP);
    uint64_t ids = binary_take_u64_if(body, fields & PERF_SAMPLE_TID);
    binary_take(body, sizeof(uint64_t) *
                          __builtin_popcountll(fields &
                                               (UNUSED | PERF_SAMPLE_STREAM_ID | PERF_SAMPLE_CPU)));
    sample->sample = (struct perf_sample){event->name, .pid = (int32_t)ids, (int32_t)(ids >> 32),
                                          fields & PERF_SAMPLE_PERIOD ? binary_take_u64(body) : 1};
    sample->event = event;
    sample->is_in_kernel = record_is_of_kernel(record);
}

bool recording_next(struct recording *recording, struct recorded_sample *sample)
{
    for (struct record record; records_next(&recording->records, &record);) {
        if (record.type == PERF_RECORD_SAMPLE) {
            decode_sample(events_find_of_sample(&recording->events, record.body), &record, sample);
            return true;
        }
        events_learn(&recording->events, &record);
        processes_learn(&recording->processes, &record);
    }
    return false;
}

void recording_close(struct recording *recording)
{
    processes_release(&recording->processes);
    events_release(&recording->events);
    code_files_release(&recording->files);
    spool_release(&recording->container.spool);
}
