/* The shapes in the rows of a Gantt chart. */
#ifndef REC_CHART_GANTT_ROW_H
#define REC_CHART_GANTT_ROW_H

#include "common/report/svg_axis.h"
#include "filters/rec/chart/legend.h"

/* Where and how the rows of one rank are drawn. */
struct gantt_canvas {
    struct buffer *out;
    const struct legend *legend;
    const struct svg_axis *axis;
    int64_t origin; /* the time that is 0 on the axis */
    const struct chart_rank *rank;
};

/* Wide spans are drawn exactly, with tooltips. Elsewhere a bin is a stack of what was done in it.
 */
void gantt_add_row(const struct gantt_canvas *canvas, const struct chart_row *row, double top,
                   double height);

/* Covers the bins in which recording was mostly off. */
void gantt_add_unrecorded(const struct gantt_canvas *canvas, const char *paint, double top,
                          double height);

#endif
