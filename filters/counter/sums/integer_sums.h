/*
 * The figures of plain integers, in machine words. Most input is such, and this way is several
 * times cheaper than that of figures.h. They start zeroed.
 */
#ifndef COUNTER_SUMS_INTEGER_SUMS_H
#define COUNTER_SUMS_INTEGER_SUMS_H

#include "common/base/memory.h"
#include "filters/counter/sums/figures.h"

/* So many integers of so many digits add up to under 2^63. */
enum { INTEGER_SUMS_ROOM = 512, INTEGER_SUMS_DIGITS = 16 };

struct integer_sums {
    uint64_t count, total, min, max;
    uint128 sumsq;
};

static inline void integer_sums_add(struct integer_sums *sums, uint64_t value)
{
    sums->min = sums->count++ ? MIN(sums->min, value) : value;
    sums->max = MAX(sums->max, value);
    sums->total += value;
    sums->sumsq += (uint128)value * value;
}

/* True if there is a count, all is in range, and figures_contradiction would find nothing. */
bool integer_sums_are_sound(const struct integer_sums *sums);

/* The sums are sound. */
struct figures integer_sums_to_figures(const struct integer_sums *sums);

#endif
