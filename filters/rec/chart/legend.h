/* Which activities of a chart get which colour and label. */
#ifndef REC_CHART_LEGEND_H
#define REC_CHART_LEGEND_H

#include "common/report/svg.h"
#include "filters/rec/chart/chart.h"

enum { TASK_COLOURS = SVG_COLOUR_COUNT, LEGEND_ROOM = TASK_COLOURS + ACTIVITY_COUNT - NAMED_TASKS };

struct legend_entry {
    const char *colour;
    struct buffer label; /* printable, with the share of all worker time */
};

/* Entries come in the order that a bin is stacked in, from the bottom: the longest task first. */
struct legend {
    struct legend_entry entries[LEGEND_ROOM];
    size_t count;
    size_t entry_of[ACTIVITY_COUNT]; /* 0 for an activity with no time */
};

struct legend legend_make(const struct chart *chart);
void legend_release(struct legend *legend);

#endif
