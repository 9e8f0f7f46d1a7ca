/* Gathers the rows of perf stat into runs. A run gives one observation per key. */
#ifndef COUNTER_PERF_STAT_PERF_RUNS_H
#define COUNTER_PERF_STAT_PERF_RUNS_H

#include "filters/counter/formats/reading.h"
#include "filters/counter/perf_stat/perf_row.h"

struct perf_run {
    uint64_t mark_line, counted_rows;
    bool has_rows, has_timed_rows;
    /* Of its last row: */
    bool had_time;
    scaled time;
    unsigned scope_kind;
    struct event_state *event;
};

struct perf_runs {
    struct reading *reading;
    struct key_plan plan;
    struct perf_run run; /* the current one */
    uint64_t tick;
    bool has_marks, lacks_marks;
    struct map series, events;
    struct buffer series_key;
};

void perf_runs_init(struct perf_runs *runs, struct reading *reading);

/* Ends the current run, as the input says on this line that another begins. */
void perf_runs_mark(struct perf_runs *runs, uint64_t line);

/*
 * Adds a counter's row. Where no runs are marked, one that cannot belong to this run begins the
 * next.
 */
void perf_runs_add(struct perf_runs *runs, const struct perf_row *row);

/* Leaves the current run out. */
void perf_runs_drop(struct perf_runs *runs);

/* Ends the last run, and frees everything. */
void perf_runs_finish(struct perf_runs *runs);

#endif
