/* Finds each row's base: the row with one value of the compared label, and otherwise its labels. */
#ifndef COUNTER_STATS_PAIRING_H
#define COUNTER_STATS_PAIRING_H

#include "filters/counter/stats/run_table.h"

/* The rows that have a base, in the order of their keys. The caller frees `items`. */
struct pairs {
    struct stats_row **items;
    size_t count;
};

/* Warns of rows with no partner. Dies if there is no pair, or one that a gate cannot judge. */
struct pairs pairing_find(struct run_table *all, struct text base_value, bool is_for_gate);

#endif
