/* All that counter-stats has read: the runs of each key. */
#ifndef COUNTER_STATS_RUN_TABLE_H
#define COUNTER_STATS_RUN_TABLE_H

#include "filters/counter/stats/runs.h"
#include "filters/counter/sums/observer.h"

/* What the user asks of the reading. */
struct run_choice {
    cli_list by, counters;
    struct text compared; /* the name of the label of --compare, or empty */
    bool pools;
};

struct stats_row {
    struct runs runs;
    size_t partner_count; /* of a base */
};

struct run_table {
    struct observer observer; /* first, so that its callbacks find the table; it has stats_rows */
    struct labels labels;
    struct run_store store;
    struct map counters;        /* the only ones to keep, if any; a bool says if each was seen */
    struct label *compared;     /* or null */
    struct map compared_values; /* even those of rows that are not kept or have no count */
    void **rows;                /* those that are kept, in the order of their keys */
    size_t count;
};

/* Input with no rows, or without a label or counter that is chosen, ends the run. */
void run_table_read(struct run_table *all, const struct run_choice *choice,
                    const struct cli_arguments *arguments);

/* For a walk over stats_rows that is at `index`: fetches those that come soon, and their runs. */
void run_table_prefetch_ahead(void *const *rows, size_t index, size_t count);

void run_table_release(struct run_table *all);

#endif
