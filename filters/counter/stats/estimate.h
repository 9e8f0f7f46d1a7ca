/* Means, their variances and their ratios. Each is worked out exactly, and rounded at the end. */
#ifndef COUNTER_STATS_ESTIMATE_H
#define COUNTER_STATS_ESTIMATE_H

#include "filters/counter/sums/figures.h"

/* The digits with which figures are printed. */
enum { MEAN_DIGITS = 12, FIGURE_DIGITS = 6 };

/* Integers that one calculation after another uses, so that none needs to allocate. */
struct calculator {
    mpz_t numerator, denominator, scratch;
};

void calculator_init(struct calculator *calculator);
void calculator_release(struct calculator *calculator);

/* The double nearest to numerator / denominator. */
double calculator_divide(struct calculator *calculator, scaled numerator, scaled denominator);

struct estimate {
    struct figures sums;
    double mean;
    double variance;      /* of one run; NaN if there is only one */
    double mean_variance; /* the square of the standard error */
};

/* `sums` must hold at least one value. */
struct estimate estimate_of(struct calculator *calculator, const struct figures *sums);

/* b's mean over a's, or NaN if that is 0. */
double estimate_ratio(struct calculator *calculator, const struct estimate *b,
                      const struct estimate *a);

#define HUNDRED_PERCENT ((scaled)100 * DECIMAL_ONE)

/* b's mean minus `percent` percent of a's mean. */
double estimate_excess(struct calculator *calculator, const struct estimate *b,
                       const struct estimate *a, scaled percent);

#endif
