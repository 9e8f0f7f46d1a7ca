/* The events of a recording: the layouts of their records, and the ids that those know them by. */
#ifndef COMMON_PERF_DATA_EVENTS_H
#define COMMON_PERF_DATA_EVENTS_H

#include "common/base/map.h"
#include "common/base/memory.h"
#include "common/perf/data/records.h"

struct recorded_event {
    struct text name; /* see event_names.h */
    struct perf_event_attr attr;
    size_t time_offset; /* in the body of a sample */
    bool is_off_cpu;    /* its samples mark where a thread left the CPU, for simpleperf */
    void *memo;         /* for the user of the recording; null at first */
};

struct events {
    ARRAY(struct recorded_event *) list;
    size_t named_count; /* so many of the first in the list have names for sure */
    struct map by_id;
    struct event_id *recent[256]; /* the kernel counts ids up, so their low bits differ */
};

/* The bytes that these PERF_SAMPLE_ fields, of 8 bytes each, take in an event's records. */
static inline size_t event_size_of(const struct recorded_event *event, uint64_t fields)
{
    size_t size = 0;

    for (fields &= event->attr.sample_type; fields; fields &= fields - 1)
        size += sizeof(uint64_t);
    return size;
}

void events_init(struct events *events, const struct container *container);

/* Takes in a record of an event, its name or its ids, and ignores any other. */
void events_learn(struct events *events, struct record *record);

/* null if no event has that id. */
struct recorded_event *events_find(struct events *events, uint64_t id);

/* The same for a sample's id. That no event has it is damage, unless there is only one. */
struct recorded_event *events_require(struct events *events, uint64_t id, const char *file);

/* These two are the slow paths of the next two. */
struct recorded_event *events_find_by_sample_id(struct events *events, const struct binary *body);
uint64_t events_time_of_other(struct events *events, const struct binary *body);

static inline struct recorded_event *events_find_of_sample(struct events *events,
                                                           const struct binary *body)
{
    return events->list.count == 1 ? events->list.items[0] : events_find_by_sample_id(events, body);
}

/* The time of one of the kernel's records, or 0 if it has none. */
static inline uint64_t events_time_of(struct events *events, const struct record *record)
{
    if (record->type != PERF_RECORD_SAMPLE)
        return events_time_of_other(events, &record->body);
    const struct recorded_event *event = events_find_of_sample(events, &record->body);
    bool has_time = event->attr.sample_type & PERF_SAMPLE_TIME;
    return has_time ? binary_peek_u64(&record->body, event->time_offset) : 0;
}

void events_release(struct events *events);

#endif
