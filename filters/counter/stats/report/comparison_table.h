/* The table of a comparison's pairs, or of their geometric means. */
#ifndef COUNTER_STATS_REPORT_COMPARISON_TABLE_H
#define COUNTER_STATS_REPORT_COMPARISON_TABLE_H

#include "filters/counter/stats/comparison.h"

void comparison_table_print(const struct comparison *comparison, const struct run_table *all,
                            const struct findings *findings, int format);

#endif
