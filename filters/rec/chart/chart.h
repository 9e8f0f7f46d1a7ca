/* What a Gantt chart shows: for each worker and bin of time, how long it spent on each activity. */
#ifndef REC_CHART_CHART_H
#define REC_CHART_CHART_H

#include "filters/rec/chart/bins.h"
#include "filters/rec/trace/timeline.h"

/* Tasks are told apart by name, in the order that they turn up, as far as there is room. */
enum activity {
    NAMED_TASKS = 64,
    OTHER_TASKS = NAMED_TASKS,
    SCHEDULING,
    OTHER_RUNTIME,
    IDLE,
    ACTIVITY_COUNT
};

struct chart_row {
    int64_t rank, worker;
    struct strip times[ACTIVITY_COUNT];
    struct strip task_starts;
};

struct chart_activity {
    struct text task_name;
    uint128 total;
};

/* It starts zeroed. */
struct chart {
    struct bins bins;
    struct chart_activity activities[ACTIVITY_COUNT];
    size_t task_count;
    struct map rows;
    struct map unrecorded; /* from a rank to a strip */
};

struct timeline_writer chart_writer(struct chart *chart);

/* The rows by rank and worker, map_count(&chart->rows) of them. The caller frees the array. */
struct chart_row **chart_sorted_rows(const struct chart *chart);

void chart_release(struct chart *chart);

#endif
