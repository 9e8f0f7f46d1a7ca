/* An observer that adds up the parts of one run, and then passes on one observation per key. */
#ifndef COUNTER_SUMS_RUN_TOTALS_H
#define COUNTER_SUMS_RUN_TOTALS_H

#include "filters/counter/sums/observer.h"

struct run_totals {
    struct observer parts; /* the reader gives the parts to this */
    struct observer *next;
    ARRAY(struct run_total *) current; /* the rows of `parts` that the current run has touched */
};

enum run_ending { RUN_MISSING_IF_ANY_PART_IS, RUN_MISSING_IF_EVERY_PART_IS, RUN_DROPPED };

void run_totals_init(struct run_totals *run, struct observer *next);

/* Ends the current run. A total that reaches 2^64 is an error at the current line of `input`. */
void run_totals_end(struct run_totals *run, enum run_ending ending, const struct input *input);

void run_totals_release(struct run_totals *run);

#endif
