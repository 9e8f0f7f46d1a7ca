/*
 * The observations of one key, as counter-stats takes them. One row brings its own. Of several
 * rows each is a run, whose lines are not independent, so each row's mean is one observation.
 */
#ifndef COUNTER_STATS_RUNS_H
#define COUNTER_STATS_RUNS_H

#include "filters/counter/sums/figures.h"

/* It starts zeroed. */
struct runs {
    struct figures first; /* the first row with a count, but min and max are those of all */
    struct means *means;  /* once there is a second */
    bool has_missing;
};

static inline bool runs_is_empty(const struct runs *runs)
{
    return !runs->first.count;
}

uint64_t runs_count(const struct runs *runs);

/* `scratch` is an initialised integer. */
void runs_add(struct runs *runs, const struct figures *row, mpz_ptr scratch);

void runs_release(struct runs *runs);

/* The mean and variance of a key. One estimate can be filled again and again. */
struct estimate {
    uint64_t count;
    double mean;
    double variance;      /* of an observation; NaN if there is only one */
    double mean_variance; /* the square of the standard error */
    mpz_t sum, divisor;   /* the exact mean is their quotient */
    mpz_t spread, spread_divisor, scratch;
};

void estimate_init(struct estimate *estimate);

/* The key must have a run. */
void estimate_from(struct estimate *estimate, const struct runs *runs);

void estimate_release(struct estimate *estimate);

#endif
