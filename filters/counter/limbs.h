/*
 * Integers of a fixed number of 64-bit limbs, the lowest first, in two's complement. Sums are kept
 * in them so that adding needs no allocation and no call.
 */
#ifndef COUNTER_LIMBS_H
#define COUNTER_LIMBS_H

#include <gmp.h>

#include "common/buffer.h"
#include "common/number.h"

_Static_assert(GMP_NUMB_BITS == 64, "a limb must have 64 bits");

enum { MOST_LIMBS = 5 };

static inline void limbs_add(mp_limb_t *sum, const mp_limb_t *part, size_t count)
{
    bool carry = false;

#pragma GCC unroll 5
    for (size_t i = 0; i < count; i++) {
        mp_limb_t limb;
        bool first = __builtin_add_overflow(sum[i], part[i], &limb);
        carry = first | __builtin_add_overflow(limb, carry, &sum[i]);
    }
}

/* Lets GMP read limbs. It needs no clearing, and `number` points into it. */
struct limbs_view {
    mpz_t number;
    mp_limb_t magnitude[MOST_LIMBS];
};

mpz_srcptr limbs_view(struct limbs_view *view, const mp_limb_t *limbs, size_t count);
mpz_srcptr limbs_view_wide(struct limbs_view *view, int128 value);

/*
 * Below, limbs count units of 10^-places, and `places` is a multiple of 18.
 *
 * Takes all of padded text (scan.h): a sign, digits and a fraction that fit without rounding.
 */
bool limbs_parse(struct text text, unsigned places, mp_limb_t *limbs, size_t count);

/* Appends the number with no trailing zeros. */
void limbs_format(struct buffer *out, const mp_limb_t *limbs, size_t count, unsigned places);

#endif
