/* The events of a simpleperf recording: their names, and the ids that samples know them by. */
#ifndef CFG_SIMPLEPERF_SIMPLEPERF_EVENTS_H
#define CFG_SIMPLEPERF_SIMPLEPERF_EVENTS_H

#include "filters/cfg/profile/profile.h"
#include "filters/cfg/simpleperf/perf_data.h"

/* It starts zeroed. */
struct simpleperf_events {
    ARRAY(struct profile_event *) attrs; /* NULL for one whose samples are time off the CPU */
    struct map by_id;
    uint64_t sample_type;

    /* The kernel counts ids up, so their low bits tell most of them apart. */
    struct known_id *recent[256];
};

void simpleperf_events_read(struct simpleperf_events *events, const struct perf_data *data,
                            struct profile *profile);

/* Adds those of a record of ids. */
void simpleperf_events_add_ids(struct simpleperf_events *events, struct binary *body);

/* NULL if its samples are to be left out. */
struct profile_event *simpleperf_events_find(struct simpleperf_events *events, uint64_t id);

void simpleperf_events_release(struct simpleperf_events *events);

#endif
