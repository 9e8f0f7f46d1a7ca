/* The samples of a perf.data. Nothing in the file is trusted, and damage ends the run. */
#ifndef COMMON_PERF_DATA_RECORDING_H
#define COMMON_PERF_DATA_RECORDING_H

#include "common/perf/data/events.h"
#include "common/perf/data/processes.h"
#include "common/perf/sample.h"

/* A recording has addresses, so the frames of `sample` are left for the user to name. */
struct recorded_sample {
    struct perf_sample sample;
    struct recorded_event *event;
    uint64_t ip;
    bool is_in_kernel;
};

struct recording {
    struct container container;
    struct records records;
    struct events events;
    struct map files; /* of struct code_file */
    struct processes processes;
};

/* The input starts with PERF_DATA_MAGIC, and no line of it has been taken. */
void recording_open(struct recording *recording, struct input *input);

/* Returns false at the end. */
bool recording_next(struct recording *recording, struct recorded_sample *sample);

void recording_close(struct recording *recording);

#endif
