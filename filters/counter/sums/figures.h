/* The six figures of one key. They start zeroed, and no order of adding changes them. */
#ifndef COUNTER_SUMS_FIGURES_H
#define COUNTER_SUMS_FIGURES_H

#include <stdckdint.h>

#include "common/report/table.h"
#include "filters/counter/sums/limbs.h"
#include "filters/counter/sums/value.h"

/* 2^64 values below 2^124 add up to under 2^188, and their squares to under 2^312. */
enum { TOTAL_LIMBS = 3, SUMSQ_LIMBS = 5, SUMSQ_PLACES = 2 * DECIMAL_PLACES };

struct figures {
    scaled min, max; /* if `count` is not 0 */
    uint64_t count, missing;
    mp_limb_t total[TOTAL_LIMBS], sumsq[SUMSQ_LIMBS];
};

[[gnu::cold]] [[noreturn]] void figures_die_of_overflow(void);

static inline void figures_count(uint64_t *count, uint64_t more)
{
    if (ckd_add(count, *count, more))
        figures_die_of_overflow();
}

/* Call it before the new values are counted. */
static inline void figures_widen(struct figures *figures, scaled min, scaled max)
{
    if (min < figures->min || !figures->count)
        figures->min = min;
    if (max > figures->max || !figures->count)
        figures->max = max;
}

static inline void figures_add_to_total(mp_limb_t *total, scaled value)
{
    mp_limb_t carry = limbs_add_one(&total[0], (mp_limb_t)value, 0);
    total[2] +=
        (mp_limb_t)(value >> 127) + limbs_add_one(&total[1], (mp_limb_t)(value >> 64), carry);
}

static inline void figures_add_square(mp_limb_t *sumsq, scaled value)
{
    uint128 magnitude = (uint128)(value < 0 ? -value : value);
    mp_limb_t square[4], carry = 0;

    limbs_set_product(square, COUNT_OF(square), magnitude, magnitude);
#pragma GCC unroll 4
    for (size_t i = 0; i < COUNT_OF(square); i++)
        carry = limbs_add_one(&sumsq[i], square[i], carry);
    sumsq[4] += carry;
}

static inline void figures_add(struct figures *figures, scaled value)
{
    if (value == VALUE_MISSING) {
        figures_count(&figures->missing, 1);
        return;
    }
    figures_widen(figures, value, value);
    figures_count(&figures->count, 1);
    figures_add_to_total(figures->total, value);
    figures_add_square(figures->sumsq, value);
}

void figures_merge(struct figures *figures, const struct figures *more);

/* A total as one value. Returns false if it reaches 2^64. */
bool figures_total_as_value(const mp_limb_t *total, scaled *value);

/* Why no values can have these figures, or null. */
const char *figures_contradiction(const struct figures *figures);

/* Adds min and max to a table's row. */
void figures_print_extremes(struct table *table, const struct figures *figures);

#endif
