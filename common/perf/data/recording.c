#include "common/perf/data/recording.h"

#include "common/perf/data/event_names.h"
#include "common/perf/data/process_records.h"
#include "common/perf/data/simpleperf_files.h"

enum { BYTES_BETWEEN_PAUSES = 16 * 1024 * 1024, LARGE_RECORD = 4096 };

static void add_part(struct recording *recording, struct container *part)
{
    *ARRAY_PUSH(&recording->parts) = part;
    recording->progress.total += part->source ? 0 : part->records.length;
}

void recording_open(struct recording *recording, struct input *input, unsigned packing_limit)
{
    struct container *container = &recording->container;

    memset(recording, 0, sizeof *recording);
    container_open(container, input, packing_limit);
    add_part(recording, container);
    simpleperf_files_read(&recording->files, container);
    code_files_read_build_ids(&recording->files, container);
    events_init(&recording->events, container);
    event_names_fill(&recording->events, container);
    processes_init(&recording->processes, &recording->files, container_is_simpleperf(container));
    records_init(&recording->records, container);
    record_order_init(&recording->order, &recording->events, container->name);
    recording->is_sorted = container_is_simpleperf(container);
}

void recording_add_part(struct recording *recording, const char *path)
{
    struct container *part = arena_new(&recording->container.arena, sizeof *part);

    container_open_part(part, &recording->container, path);
    add_part(recording, part);
}

/*
 * Now and then, shows the progress and gives back the pages of the mapped files. Those of waiting
 * records must then be mapped again. Rounds of copied stacks are large, so such records count less.
 */
static void note_touched(struct recording *recording, const struct record *record)
{
    size_t size = RECORD_HEADER_SIZE + record->body.rest.length;

    if ((recording->bytes_touched += size < LARGE_RECORD ? size : size / 2) < BYTES_BETWEEN_PAUSES)
        return;
    recording->bytes_touched = 0;
    for (size_t i = 0; i < recording->parts.count; i++)
        spool_drop_pages(&recording->parts.items[i]->spool);
    spool_drop_pages(&recording->order.copies[0]);
    spool_drop_pages(&recording->order.copies[1]);
    if (!recording->progress.total)
        return;

    uint64_t done = recording->bytes_of_parts_read - recording->order.bytes_held_at_home;
    if (recording->parts_read < recording->parts.count)
        done += recording->records.container->records.length - recording->records.plain.rest.length;
    progress_advance(&recording->progress, done - MIN(done, recording->progress.done));
}

static void end_part(struct recording *recording)
{
    recording->bytes_of_parts_read += recording->records.container->records.length;
    if (++recording->parts_read < recording->parts.count)
        records_init(&recording->records, recording->parts.items[recording->parts_read]);
    else
        record_order_end(&recording->order);
}

/* Returns false if the record is not one to be put in order. */
static bool hold_back(struct recording *recording, const struct record *record)
{
    if (recording->is_sorted || record->type >= RECORD_FIRST_OF_PERF)
        return false;
    uint64_t time = events_time_of(&recording->events, record);
    /* Without sample_id_all only samples have times, and they must stay among the maps. */
    if (!time || time == UINT64_MAX || !recording->events.list.items[0]->attr.sample_id_all)
        return false;
    record_order_add(&recording->order, record, time);
    return true;
}

static bool next_in_order(struct recording *recording, struct record *record)
{
    while (!record_order_take(&recording->order, record)) {
        if (recording->parts_read == recording->parts.count)
            return false;
        if (!records_next(&recording->records, record))
            end_part(recording);
        else if (record->type == RECORD_FINISHED_ROUND && recording->parts.count == 1)
            record_order_end_round(&recording->order);
        else if (hold_back(recording, record))
            note_touched(recording, record);
        else
            break;
    }
    note_touched(recording, record);
    return true;
}

static void count_lost(struct recording *recording, struct record *record)
{
    enum { FILTERED_BY_BPF = 1 << 15 };
    struct lost_samples *lost = &recording->lost;

    if (record->type == PERF_RECORD_LOST) {
        binary_take_u64(&record->body);
        lost->in_buffers += binary_take_u64(&record->body);
    } else if (!(record->misc & FILTERED_BY_BPF)) {
        bool is_of_kernel = events_time_of(&recording->events, record);
        *(is_of_kernel ? &lost->dropped : &lost->restated) += binary_take_u64(&record->body);
    }
}

/* After the cookie and the chain come a sample's fields, of which the first are the ids. */
static void read_deferred_chain(struct recording *recording, struct binary body)
{
    struct binary rest = body;

    binary_take_u64(&rest);
    binary_take_array(&rest, binary_take_u64(&rest), sizeof(uint64_t));
    deferred_chains_arrive(&recording->deferred, (int32_t)(binary_take_u64(&rest) >> 32), body);
}

static void learn(struct recording *recording, struct record *record)
{
    switch (record->type) {
    case PERF_RECORD_LOST:
    case PERF_RECORD_LOST_SAMPLES:
        count_lost(recording, record);
        break;
    case RECORD_DEFERRED_CHAIN:
        read_deferred_chain(recording, record->body);
        break;
    case RECORD_BUILD_ID:
        code_files_add_build_id(&recording->files, *record);
        break;
    case RECORD_FEATURE:
        container_add_feature(&recording->container, record->body);
        break;
    case RECORD_AUXTRACE:
        recording->has_aux_data = true;
        break;
    default:
        events_learn(&recording->events, record);
        process_records_learn(&recording->processes, record);
    }
}

/* Returns false if the sample only carries the counts of its group. */
static bool read_sample(struct recording *recording, const struct record *record)
{
    struct recorded_sample *sample = &recording->sample;

    sample_record_decode(events_find_of_sample(&recording->events, &record->body), record, sample,
                         &recording->counts);
    if (recording->events.named_count < recording->events.list.count)
        event_names_fill(&recording->events, &recording->container);
    if (!recording->sample_count++)
        recording->first_time = sample->time;

    struct thread *thread = processes_get_thread(&recording->processes, (int32_t)sample->sample.pid,
                                                 (int32_t)sample->sample.tid);
    sample->sample.event = sample->event->name;
    sample->sample.comm = processes_comm_of(&recording->processes, thread);
    sample->process = thread->process;
    /* Once records are lost, an address in none of the new maps may still be the new program's. */
    if (sample->cpu_mode != PERF_RECORD_MISC_KERNEL || recording->lost.in_buffers)
        thread->process->before_exec = nullptr;
    if (recording->counts.entry_size)
        recording->leader = *sample;
    return !recording->counts.entry_size;
}

/* Makes a sample of the next count of a group. Returns false if that count has not grown. */
static bool take_member(struct recording *recording)
{
    struct recorded_sample *sample = &recording->sample;
    struct group_counts *counts = &recording->counts;
    uint64_t count = binary_u64_at(counts->entries, 0);
    uint64_t id = binary_u64_at(counts->entries, counts->id_index);

    counts->entries = text_after(counts->entries, counts->entry_size);
    *sample = recording->leader;
    sample->event = events_require(&recording->events, id, recording->container.name);
    sample->sample.event = sample->event->name;

    /* An event that threads inherit has a count for each of them. */
    uint64_t key[] = {id, sample->event->attr.inherit ? (uint64_t)sample->sample.tid : 0};
    uint64_t *last = map_get(&recording->last_counts, MAP_KEY(key), sizeof *last, nullptr);
    sample->sample.weight = count >= *last ? count - *last : count;
    *last = count;
    return sample->sample.weight;
}

/* Takes in the next count or record, which may make a sample. Returns false at the end. */
static bool read_on(struct recording *recording, bool *has_sample)
{
    struct record record;

    if (recording->counts.entries.length)
        *has_sample = take_member(recording);
    else if (!next_in_order(recording, &record))
        return false;
    else if (record.type == PERF_RECORD_SAMPLE)
        *has_sample = read_sample(recording, &record);
    else
        learn(recording, &record);
    return true;
}

const struct recorded_sample *recording_next(struct recording *recording)
{
    struct recorded_sample *sample = &recording->sample;
    struct deferred_chains *deferred = &recording->deferred;

    while (!deferred->released.length || !deferred_chains_take(deferred, sample)) {
        bool has_sample = false;
        if (!read_on(recording, &has_sample) && !deferred_chains_end(deferred))
            return nullptr;
        if (has_sample && !deferred_chains_awaits(sample))
            return sample;
        if (has_sample)
            deferred_chains_hold(deferred, sample, recording->container.name);
    }
    /* The process may have moved while the sample was held. */
    sample->process = processes_get(&recording->processes, (int32_t)sample->sample.pid);
    return sample;
}

void recording_close(struct recording *recording)
{
    deferred_chains_release(&recording->deferred);
    map_release(&recording->last_counts);
    record_order_release(&recording->order);
    processes_release(&recording->processes);
    events_release(&recording->events);
    code_files_release(&recording->files);
    while (recording->parts.count)
        container_close(recording->parts.items[--recording->parts.count]);
    free(recording->parts.items);
}
