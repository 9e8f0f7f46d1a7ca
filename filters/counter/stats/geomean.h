/* The geometric mean of the pairs' ratios, for each compared value, counter and unit. */
#ifndef COUNTER_STATS_GEOMEAN_H
#define COUNTER_STATS_GEOMEAN_H

#include "filters/counter/stats/comparison.h"

struct geomeans {
    struct findings findings;
    struct map sums; /* it has the keys of the findings */
};

/* Warns of the pairs that no geometric mean can take, and dies if that is all of them. */
void geomean_check_pairs(const struct findings *pairs);

/* Whether the key of a geometric mean has the label with this tag. */
bool geomean_keeps_label(const struct run_table *all, struct text tag);

/* The gate is applied to the means only if the comparison takes them in place of the pairs. */
void geomeans_init(struct geomeans *means, const struct comparison *comparison,
                   const struct run_table *all, const struct findings *pairs);

void geomeans_release(struct geomeans *means);

#endif
