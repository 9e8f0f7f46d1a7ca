/* Which activities of a chart get which colour and label. */
#ifndef REC_CHART_LEGEND_H
#define REC_CHART_LEGEND_H

#include "filters/rec/chart/chart.h"

enum { TASK_COLOURS = 14, LEGEND_ROOM = TASK_COLOURS + ACTIVITY_COUNT - NAMED_TASKS };

/* With more traces than this, shares would crowd the names out. */
enum { MOST_TRACES_WITH_SHARES = 3 };

struct legend_entry {
    const char *colour;
    struct buffer label; /* the name, and its share of the workers' time in each trace */
};

/* Entries come in the order that a bin is stacked in, from the bottom: the longest task first. */
struct legend {
    struct legend_entry entries[LEGEND_ROOM];
    size_t count;
    size_t entry_of[ACTIVITY_COUNT]; /* 0 for an activity with no time */
};

/*
 * `actions` are all those of the traces, drawn or not. Colours follow the order of their tasks'
 * names, so they depend neither on the time that is drawn nor on how long the tasks took.
 */
struct legend legend_make(const struct chart *chart, const struct map *actions, size_t trace_count);

void legend_release(struct legend *legend);

#endif
