/* Finds each row's base: the row with one value of the compared label, and otherwise its labels. */
#ifndef COUNTER_STATS_PAIRING_H
#define COUNTER_STATS_PAIRING_H

#include "filters/counter/stats/finding.h"

/*
 * A finding for each row that has a base, with only that set. Rows with no partner draw a warning.
 * No pair at all ends the run, and for a gate so does a base that lacks a partner.
 */
struct findings pairing_find(struct run_table *all, struct text base_value, bool is_for_gate);

#endif
