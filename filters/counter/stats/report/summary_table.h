/* The table of each key's mean, deviation, interval, extremes and median. */
#ifndef COUNTER_STATS_REPORT_SUMMARY_TABLE_H
#define COUNTER_STATS_REPORT_SUMMARY_TABLE_H

#include "filters/counter/stats/run_table.h"

/* `confidence` is the fraction of a decimal. */
void summary_table_print(const struct run_table *all, uint64_t confidence, int format);

#endif
