#include "common/perf/data/sample_record.h"

enum { WORD = sizeof(uint64_t) };

static size_t count_bits(uint64_t bits)
{
    return (size_t)__builtin_popcountll(bits);
}

static struct group_counts take_counts(struct binary *body, uint64_t format)
{
    size_t times =
        count_bits(format & (PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING));
    size_t after_times = count_bits(format & (PERF_FORMAT_ID | PERF_FORMAT_LOST));
    uint64_t count = 1;

    /* A group has the times once, before its entries; a single event has them after its count. */
    if (format & PERF_FORMAT_GROUP) {
        count = binary_take_u64(body);
        binary_take(body, times * WORD);
        times = 0;
    }
    size_t size = (1 + times + after_times) * WORD;
    struct text entries = binary_take_array(body, count, size);
    return format & PERF_FORMAT_ID ? (struct group_counts){entries, size, 1 + times}
                                   : (struct group_counts){};
}

static struct text take_branches(struct binary *body, uint64_t type)
{
    enum { HAS_COUNTERS = 1 << 19 };
    uint64_t count = binary_take_u64(body);

    binary_take_u64_if(body, type & PERF_SAMPLE_BRANCH_HW_INDEX);
    struct text branches = binary_take_array(body, count, sizeof(struct perf_branch_entry));
    binary_take_array(body, type & HAS_COUNTERS ? count : 0, WORD);
    return branches;
}

static void take_user_state(struct binary *body, const struct perf_event_attr *attr,
                            struct recorded_sample *sample)
{
    uint64_t abi = binary_take_u64_if(body, attr->sample_type & PERF_SAMPLE_REGS_USER);

    sample->has_wide_registers = abi == PERF_SAMPLE_REGS_ABI_64;
    sample->registers = binary_take(body, abi ? count_bits(attr->sample_regs_user) * WORD : 0);

    uint64_t room = binary_take_u64_if(body, attr->sample_type & PERF_SAMPLE_STACK_USER);
    struct binary stack = binary_take_part(body, room);
    sample->stack = binary_take(&stack, binary_take_u64_if(body, room));
}

void sample_record_decode(struct recorded_event *event, const struct record *record,
                          struct recorded_sample *sample, struct group_counts *counts)
{
    enum { UNUSED = PERF_SAMPLE_ADDR | PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID | PERF_SAMPLE_CPU };
    const struct perf_event_attr *attr = &event->attr;
    uint64_t fields = attr->sample_type;
    struct binary body = record->body;

    sample->event = event;
    sample->layout = attr;
    sample->cpu_mode = record_cpu_mode(record);
    binary_take_u64_if(&body, fields & PERF_SAMPLE_IDENTIFIER);
    sample->ip = binary_take_u64_if(&body, fields & PERF_SAMPLE_IP);
    uint64_t ids = fields & PERF_SAMPLE_TID ? binary_take_u64(&body) : UINT64_MAX;
    sample->sample.pid = (int32_t)ids;
    sample->sample.tid = (int32_t)(ids >> 32);
    sample->time = binary_take_u64_if(&body, fields & PERF_SAMPLE_TIME);
    binary_take(&body, event_size_of(event, UNUSED));
    sample->sample.weight =
        fields & PERF_SAMPLE_PERIOD ? binary_take_u64(&body) : MAX(attr->sample_period, 1);

    *counts =
        fields & PERF_SAMPLE_READ ? take_counts(&body, attr->read_format) : (struct group_counts){};
    sample->chain =
        binary_take_array(&body, binary_take_u64_if(&body, fields & PERF_SAMPLE_CALLCHAIN), WORD);
    sample->user_chain = sample->branches = (struct text){};
    sample->lacks_user_chain = false;
    if (fields & PERF_SAMPLE_RAW)
        binary_take(&body, binary_take_u32(&body));
    if (fields & PERF_SAMPLE_BRANCH_STACK)
        sample->branches = take_branches(&body, attr->branch_sample_type);
    take_user_state(&body, attr, sample);
}
