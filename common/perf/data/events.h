/* The events of a recording: their names, their layouts, and the ids that records know them by. */
#ifndef COMMON_PERF_DATA_EVENTS_H
#define COMMON_PERF_DATA_EVENTS_H

#include "common/base/map.h"
#include "common/base/memory.h"
#include "common/perf/data/records.h"

struct recorded_event {
    struct text name;
    struct perf_event_attr attr;
    bool is_off_cpu; /* its samples mark where a thread left the CPU, for simpleperf */
    void *memo;      /* for the user of the recording; NULL at first */
};

struct events {
    ARRAY(struct recorded_event *) list;
    struct map by_id;
    struct event_id *recent[256]; /* the kernel counts ids up, so their low bits differ */
};

void events_init(struct events *events, const struct container *container);

/* Takes in a record of ids, and ignores any other. */
void events_learn(struct events *events, struct record *record);

struct recorded_event *events_find_of_sample(struct events *events, struct binary body);

void events_release(struct events *events);

#endif
