/* Finds each row's base: the row with one value of the compared label, and otherwise its labels. */
#ifndef COUNTER_STATS_PAIRING_H
#define COUNTER_STATS_PAIRING_H

#include "filters/counter/stats/study.h"

/* The rows that have a base, in the order of their keys. The caller frees `items`. */
struct pairs {
    struct study_row **items;
    size_t count;
};

/*
 * Warns of rows with no partner. No pair at all ends the run, and for a gate so does whatever
 * would leave it blind.
 */
struct pairs pairing_find(struct study *study, struct text base_value, bool is_for_gate);

#endif
