/*
 * The observations of one key, as counter-stats takes them. One row brings its own. Of several
 * rows each is a run, whose lines are not independent, so each row's mean is one observation.
 */
#ifndef COUNTER_STATS_SAMPLE_H
#define COUNTER_STATS_SAMPLE_H

#include "filters/counter/sums/figures.h"

/* It starts zeroed. */
struct sample {
    struct figures first; /* the first row with a count, but min and max are those of all */
    struct means *means;  /* once there is a second */
    bool has_missing;
};

static inline bool sample_is_empty(const struct sample *sample)
{
    return !sample->first.count;
}

uint64_t sample_count(const struct sample *sample);

/* `scratch` is an initialised integer. */
void sample_add(struct sample *sample, const struct figures *row, mpz_ptr scratch);

void sample_release(struct sample *sample);

/* One serves sample after sample, between estimate_start and estimate_release. */
struct estimate {
    uint64_t count;
    double mean;
    double variance;      /* of an observation; NaN if there is only one */
    double mean_variance; /* the square of the standard error */
    mpz_t sum, divisor;   /* the exact mean is their quotient */
    mpz_t spread, spread_divisor, scratch;
};

void estimate_start(struct estimate *estimate);

/* The sample is not empty. */
void estimate_from(struct estimate *estimate, const struct sample *sample);

void estimate_release(struct estimate *estimate);

#endif
