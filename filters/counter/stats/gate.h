/* What a gate refuses to judge, so that it never passes blind, and what it tells the user. */
#ifndef COUNTER_STATS_GATE_H
#define COUNTER_STATS_GATE_H

#include "filters/counter/stats/comparison.h"

/* Ends the run if a gate cannot judge these pairs. With no gate it only warns. */
void gate_check_pairs(const struct comparison *comparison, const struct run_table *all,
                      const struct findings *pairs);

/* Ends the run if a counter that --counter names is not among the findings that a gate judges. */
void gate_check_counters(const struct comparison *comparison, const struct run_table *all,
                         const struct findings *judged);

/* Names the findings that fail or are unsure, and returns the exit status. */
int gate_conclude(const struct comparison *comparison, const struct findings *judged);

#endif
