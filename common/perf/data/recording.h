/*
 * The samples of a perf.data, of Linux perf or of simpleperf, each with the comm and the maps that
 * its thread had at the time. Nothing in the file is trusted, and damage ends the run.
 */
#ifndef COMMON_PERF_DATA_RECORDING_H
#define COMMON_PERF_DATA_RECORDING_H

#include "common/perf/data/deferred_chains.h"
#include "common/perf/data/processes.h"
#include "common/perf/data/record_order.h"

struct lost_samples {
    uint64_t in_buffers; /* for lack of room, by the kernel's records */
    uint64_t restated;   /* the same, as perf counts them again at the end */
    uint64_t dropped;    /* by the hardware */
};

struct recording {
    struct container container;
    struct events events;
    struct code_files files;
    struct processes processes;
    uint64_t sample_count, first_time;
    struct lost_samples lost;
    bool has_aux_data;

    ARRAY(struct container *) parts; /* `container`, and then the other files of a folder */
    size_t parts_read;
    struct records records;
    bool is_sorted;
    struct record_order order;
    struct progress progress;
    uint64_t bytes_of_parts_read, bytes_touched;

    struct recorded_sample sample, leader;
    struct group_counts counts; /* those of `leader` that are still to become samples */
    struct map last_counts;
    struct deferred_chains deferred;
};

/*
 * The input starts with PERF_DATA_MAGIC, and no line of it has been taken. It may unpack to
 * `packing_limit` times its size. The recording must not be moved afterwards.
 */
void recording_open(struct recording *recording, struct input *input, unsigned packing_limit);

/* Adds one of the files data.N of a folder, before any sample is read. */
void recording_add_part(struct recording *recording, const char *path);

/* The next sample, which lasts until the one after, or null at the end. */
const struct recorded_sample *recording_next(struct recording *recording);

static inline uint64_t recording_count_lost(const struct recording *recording)
{
    return MAX(recording->lost.in_buffers, recording->lost.restated) + recording->lost.dropped;
}

/* Call it once recording_next has returned null. */
void recording_close(struct recording *recording);

#endif
