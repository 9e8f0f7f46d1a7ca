/* A chart as an SVG picture: heading, legend, the rows of each trace and rank, and one axis. */
#ifndef REC_CHART_GANTT_H
#define REC_CHART_GANTT_H

#include "filters/rec/chart/chart.h"

enum { GANTT_USUAL_WIDTH = 1000 };

struct gantt_page {
    const char *title; /* or null */
    int width;
    const char *const *trace_names;
    size_t trace_count;
    bool aligns_starts; /* each trace starts at 0 on the axis, whatever its own clock says */
};

/* Coarsens the chart as far as the size of the file demands. For `actions`, see legend_make. */
void gantt_print(struct chart *chart, const struct map *actions, const struct gantt_page *page);

#endif
