#include "filters/span/trace/name_times.h"

#include "common/base/word_sort.h"

static void add_new_names(struct name_times *times)
{
    for (size_t id = times->by_id.count; id < times->reader->names.count; id++)
        *ARRAY_PUSH(&times->by_id) = (struct name_time){.name = times->reader->names.items[id]};
}

static inline void add_length(struct name_time *name, uint64_t length)
{
    if (++name->span_count == 1) {
        name->only_length = length;
        return;
    }
    if (name->span_count == 2)
        *ARRAY_PUSH(&name->lengths) = name->only_length;
    *ARRAY_PUSH(&name->lengths) = length;
}

static struct name_time *name_of(const struct name_times *times, const struct span *span)
{
    return &times->by_id.items[mark_name(span->mark)];
}

/* Gives each moment up to `time` to the last span to start of those that are open then. */
static void advance_to(struct name_times *times, trace_time time)
{
    for (; times->open.count; times->open.count--) {
        const struct span *last = times->open.items[times->open.count - 1];
        trace_time until = MIN(time, span_end(last));

        if (until > times->now) {
            name_of(times, last)->self_time += until - times->now;
            times->now = until;
        }
        if (span_end(last) > time)
            break;
    }
    times->now = time;
}

static void add_thread(void *self, const struct trace_thread *thread)
{
    struct name_times *times = self;

    add_new_names(times);
    for (size_t i = 0; i < thread->span_count; i++) {
        const struct span *span = &thread->spans[i];
        struct name_time *name = name_of(times, span);
        trace_time from = MAX(span->start, name->counted_until);

        name->counted_until = MAX(from, span_end(span));
        name->time += name->counted_until - from;
        add_length(name, span_end(span) - span->start);
        advance_to(times, span->start);
        *ARRAY_PUSH(&times->open) = span;
    }
    advance_to(times, UINT64_MAX);
    for (size_t i = 0; i < thread->span_count; i++)
        name_of(times, &thread->spans[i])->counted_until = 0;
}

static void add_async(void *self, name_id id, uint64_t length)
{
    struct name_times *times = self;

    add_new_names(times);
    times->by_id.items[id].time += length;
    add_length(&times->by_id.items[id], length);
}

struct span_sink name_times_init(struct name_times *times, const struct trace_reader *reader)
{
    *times = (struct name_times){.reader = reader};
    return (struct span_sink){times, add_thread, add_async};
}

const uint64_t *name_time_sort_lengths(struct name_time *name)
{
    if (name->span_count == 1)
        return &name->only_length;
    WORD_SORT(&name->lengths);
    return name->lengths.items;
}

void name_times_release(struct name_times *times)
{
    for (size_t id = 0; id < times->by_id.count; id++)
        free(times->by_id.items[id].lengths.items);
    free(times->by_id.items);
    free(times->open.items);
}
