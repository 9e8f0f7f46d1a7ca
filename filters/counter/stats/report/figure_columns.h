/* The columns of figures that follow the labels in a table of counter-stats. */
#ifndef COUNTER_STATS_REPORT_FIGURE_COLUMNS_H
#define COUNTER_STATS_REPORT_FIGURE_COLUMNS_H

#include "common/report/table.h"

struct figure_column {
    const char *name;
    enum column_kind kind;
};

/* Adds the columns, which end at one with no name. A label with the name of one ends the run. */
void figure_columns_add(struct table *table, const struct figure_column *columns);

#endif
