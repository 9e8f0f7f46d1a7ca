#include "filters/counter/sums/integer_sums.h"

bool integer_sums_are_sound(const struct integer_sums *sums)
{
    uint128 count = sums->count, total = sums->total, min = sums->min, max = sums->max, product;

    if (!count || min > max || (total | max) >> 63)
        return false;
    return (count - 1) * min + max <= total && total <= min + (count - 1) * max &&
           (__builtin_mul_overflow(count, sums->sumsq, &product) || total * total <= product) &&
           sums->sumsq <= (min + max) * total - count * min * max;
}

struct figures integer_sums_to_figures(const struct integer_sums *sums)
{
    struct figures figures = {.min = (scaled)sums->min * DECIMAL_ONE,
                              .max = (scaled)sums->max * DECIMAL_ONE,
                              .count = sums->count};

    limbs_set_product(figures.total, TOTAL_LIMBS, sums->total, DECIMAL_ONE);
    limbs_set_product(figures.sumsq, SUMSQ_LIMBS, sums->sumsq, (uint128)DECIMAL_ONE * DECIMAL_ONE);
    return figures;
}
