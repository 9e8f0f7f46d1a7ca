#include "filters/counter/stats/runs.h"

#include <math.h>

#include "filters/counter/sums/limbs.h"

/* Means are exact fractions over a common denominator, until that grows past this size. */
enum { MOST_DENOMINATOR_BITS = 256 };

struct means {
    uint64_t count;
    mpz_t denominator, sum, sumsq;
};

static void widen_denominator(struct means *means, uint64_t count)
{
    if (mpz_sizeinbase(means->denominator, 2) > MOST_DENOMINATOR_BITS)
        return;
    uint64_t factor = count / mpz_gcd_ui(NULL, means->denominator, count);
    mpz_mul_ui(means->denominator, means->denominator, factor);
    mpz_mul_ui(means->sum, means->sum, factor);
    mpz_mul_ui(means->sumsq, means->sumsq, factor);
    mpz_mul_ui(means->sumsq, means->sumsq, factor);
}

static void add_mean(struct means *means, const struct figures *row, mpz_ptr mean)
{
    struct limbs_view total;

    if (!mpz_divisible_ui_p(means->denominator, row->count))
        widen_denominator(means, row->count);
    mpz_mul(mean, limbs_view(&total, row->total, TOTAL_LIMBS), means->denominator);
    mpz_tdiv_q_ui(mean, mean, row->count);
    mpz_add(means->sum, means->sum, mean);
    mpz_addmul(means->sumsq, mean, mean);
    means->count++;
}

uint64_t runs_count(const struct runs *runs)
{
    return runs->means ? runs->means->count : runs->first.count;
}

void runs_add(struct runs *runs, const struct figures *row, mpz_ptr scratch)
{
    runs->has_missing |= row->missing != 0;
    if (!row->count)
        return;
    if (runs_is_empty(runs)) {
        runs->first = *row;
        return;
    }
    if (!runs->means) {
        runs->means = memory_new(1, sizeof *runs->means);
        mpz_init_set_ui(runs->means->denominator, 1);
        mpz_inits(runs->means->sum, runs->means->sumsq, NULL);
        add_mean(runs->means, &runs->first, scratch);
    }
    add_mean(runs->means, row, scratch);
    figures_widen(&runs->first, row->min, row->max);
}

void runs_release(struct runs *runs)
{
    if (runs->means)
        mpz_clears(runs->means->denominator, runs->means->sum, runs->means->sumsq, NULL);
    free(runs->means);
}

void estimate_init(struct estimate *estimate)
{
    mpz_inits(estimate->sum, estimate->divisor, estimate->spread, estimate->spread_divisor,
              estimate->scratch, NULL);
}

/* Sets the sum, the divisor and, for now in `spread`, the sum of squares. */
static void load_sums(struct estimate *estimate, const struct runs *runs)
{
    struct limbs_view view;

    if (runs->means) {
        mpz_set(estimate->sum, runs->means->sum);
        mpz_set(estimate->spread, runs->means->sumsq);
        mpz_mul_ui(estimate->divisor, runs->means->denominator, DECIMAL_ONE);
    } else {
        mpz_set(estimate->sum, limbs_view(&view, runs->first.total, TOTAL_LIMBS));
        mpz_set(estimate->spread, limbs_view(&view, runs->first.sumsq, SUMSQ_LIMBS));
        mpz_set_ui(estimate->divisor, DECIMAL_ONE);
    }
    mpz_mul_ui(estimate->divisor, estimate->divisor, estimate->count);
}

void estimate_from(struct estimate *estimate, const struct runs *runs)
{
    uint64_t count = estimate->count = runs_count(runs);

    load_sums(estimate, runs);
    estimate->mean = nearest_quotient(estimate->sum, estimate->divisor, estimate->scratch);
    estimate->variance = estimate->mean_variance = NAN;
    if (count < 2)
        return;

    /* In floating point this subtraction would lose a small spread around a large mean. */
    mpz_mul_ui(estimate->spread, estimate->spread, count);
    mpz_submul(estimate->spread, estimate->sum, estimate->sum);
    mpz_mul(estimate->spread_divisor, estimate->divisor, estimate->divisor);
    mpz_mul_ui(estimate->spread_divisor, estimate->spread_divisor, count - 1);
    mpz_mul_ui(estimate->spread, estimate->spread, count);
    estimate->variance =
        nearest_quotient(estimate->spread, estimate->spread_divisor, estimate->scratch);
    estimate->mean_variance = estimate->variance / (double)count;
}

void estimate_release(struct estimate *estimate)
{
    mpz_clears(estimate->sum, estimate->divisor, estimate->spread, estimate->spread_divisor,
               estimate->scratch, NULL);
}
