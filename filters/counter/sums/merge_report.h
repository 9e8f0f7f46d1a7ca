/* What counter-merge prints. `rows` maps keys to struct figures. */
#ifndef COUNTER_SUMS_MERGE_REPORT_H
#define COUNTER_SUMS_MERGE_REPORT_H

#include "filters/counter/keys/labels.h"

/* `format` is that of table_start. */
void merge_report_print(const struct map *rows, const struct labels *labels, int format);

/* As MMTk prints the statistics of its work packets. Rows that do not fit that end the run. */
void mmtk_report_print(const struct map *rows, const struct labels *labels);

#endif
