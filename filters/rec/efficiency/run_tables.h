/* The three tables of rec-eff. Each function takes a table that is started, and finishes it. */
#ifndef REC_EFFICIENCY_RUN_TABLES_H
#define REC_EFFICIENCY_RUN_TABLES_H

#include "common/report/table.h"
#include "filters/rec/efficiency/run.h"

/* A row for each of the four times, and a column for each run. */
void run_tables_print_times(struct table *table, const struct run *runs, size_t count);

/* A row for each efficiency, and a column for each run. */
void run_tables_print_efficiencies(struct table *table, const struct run *runs, size_t count);

/* A row for each run, with its workers, makespan, speedup and efficiencies. */
void run_tables_print_runs(struct table *table, const struct run *runs, size_t count);

#endif
