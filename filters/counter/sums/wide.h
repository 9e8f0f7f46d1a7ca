/*
 * Signed integers of 384 bits, which wrap. All of it is inlined and unrolled, so that limbs which
 * are known to be 0 cost nothing. That makes a few short products much quicker than GMP's.
 */
#ifndef COUNTER_SUMS_WIDE_H
#define COUNTER_SUMS_WIDE_H

#include <stdckdint.h>

#include "filters/counter/sums/limbs.h"

enum { WIDE_LIMBS = 6 };

struct wide {
    mp_limb_t limbs[WIDE_LIMBS];
};

/* The number whose low limbs are these, and whose others are `filler`. */
INLINE struct wide wide_fill(const mp_limb_t *limbs, size_t count, mp_limb_t filler)
{
    struct wide wide;

#pragma GCC unroll 6
    for (size_t i = 0; i < WIDE_LIMBS; i++)
        wide.limbs[i] = i < count ? limbs[i] : filler;
    return wide;
}

INLINE struct wide wide_from_limbs(const mp_limb_t *limbs, size_t count)
{
    return wide_fill(limbs, count, -(limbs[count - 1] >> 63));
}

INLINE struct wide wide_from_unsigned(uint128 value)
{
    return (struct wide){{(mp_limb_t)value, (mp_limb_t)(value >> 64)}};
}

/* The same number, which is known to be positive or 0 and to fit `count` limbs. */
INLINE struct wide wide_narrow(struct wide wide, size_t count)
{
    return wide_fill(wide.limbs, count, 0);
}

INLINE bool wide_is_negative(struct wide wide)
{
    return wide.limbs[WIDE_LIMBS - 1] >> 63;
}

INLINE struct wide wide_subtract(struct wide a, struct wide b)
{
    bool borrow = false;

#pragma GCC unroll 6
    for (size_t i = 0; i < WIDE_LIMBS; i++) {
        bool first = ckd_sub(&a.limbs[i], a.limbs[i], b.limbs[i]);
        borrow = ckd_sub(&a.limbs[i], a.limbs[i], (mp_limb_t)borrow) | first;
    }
    return a;
}

INLINE struct wide wide_negate(struct wide wide)
{
    return wide_subtract((struct wide){}, wide);
}

/* For numbers that are not negative. */
INLINE bool wide_is_less(struct wide a, struct wide b)
{
#pragma GCC unroll 6
    for (size_t i = 1; i <= WIDE_LIMBS; i++)
        if (a.limbs[WIDE_LIMBS - i] != b.limbs[WIDE_LIMBS - i])
            return a.limbs[WIDE_LIMBS - i] < b.limbs[WIDE_LIMBS - i];
    return false;
}

INLINE struct wide wide_multiply(struct wide a, struct wide b)
{
    struct wide product = {};

#pragma GCC unroll 6
    for (size_t i = 0; i < WIDE_LIMBS; i++) {
        mp_limb_t carry = 0;
#pragma GCC unroll 6
        for (size_t j = 0; j < WIDE_LIMBS - i; j++) {
            uint128 sum = (uint128)a.limbs[i] * b.limbs[j] + product.limbs[i + j] + carry;
            product.limbs[i + j] = (mp_limb_t)sum;
            carry = (mp_limb_t)(sum >> 64);
        }
    }
    return product;
}

#endif
