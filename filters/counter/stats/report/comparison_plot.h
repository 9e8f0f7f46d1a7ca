/* A comparison as an SVG picture: each row's change and interval, against 0 and the limit. */
#ifndef COUNTER_STATS_REPORT_COMPARISON_PLOT_H
#define COUNTER_STATS_REPORT_COMPARISON_PLOT_H

#include "filters/counter/stats/comparison.h"

/* `title` may be null, for one that says what is compared. */
void comparison_plot_print(const struct comparison *comparison, const struct run_table *all,
                           const struct findings *findings, const char *title);

#endif
