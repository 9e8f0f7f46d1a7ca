/* A chart as an SVG document that stands alone. */
#ifndef REC_CHART_GANTT_H
#define REC_CHART_GANTT_H

#include "filters/rec/chart/chart.h"

/* Coarsens the chart's bins as far as the size of the file demands. */
void gantt_print(struct chart *chart);

#endif
