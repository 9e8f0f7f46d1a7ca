/* The weight of something in a profile and in the base that it is compared with, and its change. */
#ifndef COMMON_STACKS_COMPARISON_H
#define COMMON_STACKS_COMPARISON_H

#include "common/number/decimal.h"

/* Where there is no base, `base` is 0. */
struct weights {
    struct decimal base, profile;
};

static inline void weights_add(struct weights *sum, const struct weights *weights)
{
    if (!decimal_is_zero(weights->base))
        decimal_add(&sum->base, weights->base);
    decimal_add(&sum->profile, weights->profile);
}

struct comparison {
    bool has_base;
    bool normalizes; /* shares are compared, and not weights */
    struct weights total;
};

struct change {
    double fraction;     /* of the base's total; 0 if it is too small for six places */
    struct decimal size; /* for sorting: it grows with the change either way, and ties are exact */
};

/*
 * The change of something that went from b to w, where the totals went from B to W. It is
 * (w - b) / B, or w/W - b/B when normalizing.
 */
struct change comparison_change(const struct comparison *comparison, const struct weights *weights);

#endif
