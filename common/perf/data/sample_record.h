/* The fields of a sample's record, as the layout of its event has them. */
#ifndef COMMON_PERF_DATA_SAMPLE_RECORD_H
#define COMMON_PERF_DATA_SAMPLE_RECORD_H

#include "common/perf/data/events.h"
#include "common/perf/sample.h"

/* The running counts of a group's events, which leader sampling puts into each sample. */
struct group_counts {
    struct text entries; /* each starts with a count */
    size_t entry_size, id_index;
};

/* A recording has addresses, so the frames of `sample` are left for the user to name. */
struct recorded_sample {
    struct perf_sample sample;
    struct recorded_event *event;
    const struct perf_event_attr *layout; /* the event's, or that of its group's leader */
    const struct process *process;
    uint64_t time, ip;
    unsigned cpu_mode; /* a PERF_RECORD_MISC_ one */

    /* These are arrays of u64, for binary_u64_at, and are empty where the sample has none. */
    struct text chain;      /* with its PERF_CONTEXT_ marks */
    struct text user_chain; /* the rest of a chain that the kernel deferred */
    struct text branches;   /* from, to and flags of each */
    struct text registers;  /* those of the layout's sample_regs_user */
    struct text stack;      /* the bytes from the user's stack pointer up */
    bool has_wide_registers;
    bool lacks_user_chain; /* it was deferred, and never came */
};

/* Fills in all but the comm, the event's name and the process. The texts point into the record. */
void sample_record_decode(struct recorded_event *event, const struct record *record,
                          struct recorded_sample *sample, struct group_counts *counts);

#endif
