/*
 * What a Gantt chart shows: for each worker and bin of time, how long it spent on each activity;
 * and the intervals that are long enough to be drawn one by one.
 */
#ifndef REC_CHART_CHART_H
#define REC_CHART_CHART_H

#include "filters/rec/chart/bins.h"
#include "filters/rec/trace/timeline.h"

/* Tasks are told apart by name, in the order that they turn up, as far as there is room. */
enum activity {
    NAMED_TASKS = 64,
    OTHER_TASKS = NAMED_TASKS,
    UNKNOWN_TASK,
    SCHEDULING,
    OTHER_RUNTIME,
    IDLE,
    ACTIVITY_COUNT
};

/* An interval is also kept whole, as a span, while it covers at least this many bins. */
enum { SPAN_LEAST_BINS = 3 };

struct chart_span {
    struct period period;
    struct text name;
    enum activity activity;
};

struct chart_row {
    int64_t worker;
    struct strip times[ACTIVITY_COUNT]; /* the time of the spans is in them too */
    ARRAY(struct chart_span) spans;
    unsigned spans_shift; /* the bins' shift when short spans were last dropped */
};

/* Each rank has bins of its own, so that its first start can void them. */
struct chart_rank {
    size_t trace;   /* the index of its file */
    int64_t number; /* within that */
    struct bins bins;
    struct strip unrecorded;
    ARRAY(struct chart_row *) rows; /* by worker, once the rank has ended */
};

struct chart {
    struct text task_names[ACTIVITY_COUNT];
    size_t task_count;
    ARRAY(struct chart_rank *) ranks; /* those that have ended and have rows */
    struct chart_rank *current;
    size_t bins_per_strip, bins_in_all;
};

/* The chart will be fine enough for a picture of that many pixels. */
void chart_init(struct chart *chart, size_t width);

struct timeline_writer chart_writer(struct chart *chart);

/* Halves the number of bins. Returns false if they are as few as can be. */
bool chart_coarsen(struct chart *chart);

static inline bool chart_span_is_long(const struct bins *bins, struct period period)
{
    return period.duration >> bins->shift >= SPAN_LEAST_BINS;
}

void chart_release(struct chart *chart);

#endif
