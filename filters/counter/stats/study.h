/* All that counter-stats has read: a sample for each key. */
#ifndef COUNTER_STATS_STUDY_H
#define COUNTER_STATS_STUDY_H

#include "common/cli/cli.h"
#include "filters/counter/keys/labels.h"
#include "filters/counter/stats/sample.h"
#include "filters/counter/stats/student.h"

enum { MEAN_DIGITS = 12, FIGURE_DIGITS = 6 };

/* A value of the map `rows`. */
struct study_row {
    struct sample sample;
    struct study_row *base; /* once it is paired with one */
    size_t partner_count;   /* of a base */
};

/* It starts zeroed, and the caller fills the first five fields before it is read. */
struct study {
    struct labels labels;
    struct student student;
    int format;
    struct map counters;          /* if any, keep only these; each value is a bool for our use */
    const struct label *compared; /* or NULL */

    struct map rows;
    struct map compared_values; /* all, even if only other counters or no count came with them */
};

/* Input with no rows, or without one of the counters, ends the run. */
void study_read(struct study *study, const struct cli_arguments *arguments);

/* Prints each sample's mean, deviation and interval. */
void study_print(struct study *study);

/* Warns if the means of these rows, or of their bases, leave out missing values. */
void study_warn_of_missing(struct study_row *const *rows, size_t count);

void study_release(struct study *study);

#endif
