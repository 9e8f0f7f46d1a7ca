#include "filters/counter/stats/estimate.h"

#include <math.h>

void calculator_init(struct calculator *calculator)
{
    mpz_inits(calculator->numerator, calculator->denominator, calculator->scratch, nullptr);
}

void calculator_release(struct calculator *calculator)
{
    mpz_clears(calculator->numerator, calculator->denominator, calculator->scratch, nullptr);
}

double calculator_divide(struct calculator *calculator, scaled numerator, scaled denominator)
{
    struct limbs_view above, below;

    return nearest_quotient(limbs_view_wide(&above, numerator),
                            limbs_view_wide(&below, denominator), calculator->scratch);
}

static double quotient(struct calculator *calculator)
{
    return nearest_quotient(calculator->numerator, calculator->denominator, calculator->scratch);
}

struct estimate estimate_of(struct calculator *calculator, const struct figures *sums)
{
    struct estimate estimate = {*sums, .variance = NAN};
    struct limbs_view views[3];
    uint64_t count = sums->count;
    mpz_srcptr total = limbs_view(&views[0], sums->total, TOTAL_LIMBS);
    mpz_srcptr divisor = limbs_view_wide(&views[1], (scaled)count * DECIMAL_ONE);

    estimate.mean = nearest_quotient(total, divisor, calculator->scratch);
    if (count > 1) {
        /* In floating point this subtraction would lose a small spread around a large mean. */
        mpz_mul_ui(calculator->numerator, limbs_view(&views[2], sums->sumsq, SUMSQ_LIMBS), count);
        mpz_submul(calculator->numerator, total, total);
        mpz_mul(calculator->denominator, divisor,
                limbs_view_wide(&views[2], (scaled)(count - 1) * DECIMAL_ONE));
        estimate.variance = quotient(calculator);
    }
    estimate.mean_variance = estimate.variance / (double)count;
    return estimate;
}

/* The two means, each times the product of the counts. */
static void cross_multiply(mpz_ptr b_part, mpz_ptr a_part, const struct figures *b,
                           const struct figures *a)
{
    struct limbs_view view;

    mpz_mul_ui(b_part, limbs_view(&view, b->total, TOTAL_LIMBS), a->count);
    mpz_mul_ui(a_part, limbs_view(&view, a->total, TOTAL_LIMBS), b->count);
}

double estimate_ratio(struct calculator *calculator, const struct estimate *b,
                      const struct estimate *a)
{
    cross_multiply(calculator->numerator, calculator->denominator, &b->sums, &a->sums);
    return mpz_sgn(calculator->denominator) ? quotient(calculator) : NAN;
}

double estimate_excess(struct calculator *calculator, const struct estimate *b,
                       const struct estimate *a, scaled percent)
{
    struct limbs_view views[2];
    mpz_srcptr hundred = limbs_view_wide(&views[0], HUNDRED_PERCENT);

    cross_multiply(calculator->numerator, calculator->scratch, &b->sums, &a->sums);
    mpz_mul(calculator->numerator, calculator->numerator, hundred);
    mpz_submul(calculator->numerator, calculator->scratch, limbs_view_wide(&views[1], percent));
    mpz_mul(calculator->denominator, hundred,
            limbs_view_wide(&views[1], (scaled)a->sums.count * DECIMAL_ONE));
    mpz_mul_ui(calculator->denominator, calculator->denominator, b->sums.count);
    return quotient(calculator);
}
