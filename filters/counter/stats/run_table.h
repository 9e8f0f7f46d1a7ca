/* All that counter-stats has read: the runs of each key. */
#ifndef COUNTER_STATS_RUN_TABLE_H
#define COUNTER_STATS_RUN_TABLE_H

#include "common/cli/cli.h"
#include "filters/counter/keys/labels.h"
#include "filters/counter/stats/runs.h"
#include "filters/counter/stats/student.h"

enum { MEAN_DIGITS = 12, FIGURE_DIGITS = 6 };

/* A value of the map `rows`. */
struct stats_row {
    struct runs runs;
    struct stats_row *base; /* once it is paired with one */
    size_t partner_count;   /* of a base */
};

struct run_table {
    struct labels labels;
    struct map counters;          /* the only ones to keep, if any; a bool says if each was seen */
    const struct label *compared; /* the label of --compare, or NULL */
    struct map rows;
    struct map compared_values; /* even those of rows that are not kept or have no count */
};

/* `compared` names the label of --compare, or is empty. */
void run_table_init(struct run_table *all, const cli_list *counters, struct text compared);

/* Input with no rows, or without one of the counters, ends the run. */
void run_table_read(struct run_table *all, const struct cli_arguments *arguments);

/* Prints each key's mean, deviation and interval. */
void run_table_print(struct run_table *all, struct student *student, int format);

/* Warns if the means of these rows, or of their bases, leave out missing values. */
void run_table_warn_of_missing(struct stats_row *const *rows, size_t count);

void run_table_release(struct run_table *all);

#endif
