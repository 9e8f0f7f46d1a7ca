/* The efficiencies of one run. */
#ifndef REC_EFFICIENCY_RUN_H
#define REC_EFFICIENCY_RUN_H

#include "filters/rec/efficiency/state_table.h"

/* PARALLEL is the product of the four that follow it. */
enum efficiency { PARALLEL, TASK, RUNTIME, SCHEDULING, PIPELINE, BALANCE, EFFICIENCY_COUNT };
extern const char *const EFFICIENCY_NAMES[EFFICIENCY_COUNT];

struct run {
    const char *file;
    struct state_times times;
    double efficiencies[EFFICIENCY_COUNT], speedup; /* NaN where they are undefined */
};

/* In milliseconds. A table with no task time ends the program. */
double run_task_time(const struct run *run);

/* Fills in the efficiencies and the speedup. A `sequential_time` of 0 stands for the run's own. */
void run_evaluate(struct run *run, double sequential_time);

/* The least of the four factors, or EFFICIENCY_COUNT if none loses anything. */
enum efficiency run_worst_factor(const struct run *run);

#endif
