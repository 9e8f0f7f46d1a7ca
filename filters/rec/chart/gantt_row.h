/* The shapes in one row of a Gantt chart. A bin is 1 wide and ROW_LEVELS high, and y points up. */
#ifndef REC_CHART_GANTT_ROW_H
#define REC_CHART_GANTT_ROW_H

#include "filters/rec/chart/legend.h"

enum { ROW_LEVELS = 48 };

/* Each bin is a stack of what was done in it. Lines set off the tasks that are wide enough. */
void gantt_add_row(struct buffer *out, const struct bins *bins, const struct chart_row *row,
                   const struct legend *legend);

/* Covers the bins that are mostly in `strip`. */
void gantt_add_veil(struct buffer *out, const struct bins *bins, const struct strip *strip,
                    const char *paint);

#endif
