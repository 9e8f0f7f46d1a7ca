/*
 * Integers of a fixed number of 64-bit limbs, the lowest first, in two's complement. Sums are kept
 * in them so that adding needs no allocation and no call. GMP and wide.h do other arithmetic.
 */
#ifndef COUNTER_SUMS_LIMBS_H
#define COUNTER_SUMS_LIMBS_H

#include <gmp.h>

#include "common/base/buffer.h"
#include "common/number/number.h"

static_assert(GMP_NUMB_BITS == 64, "a limb must have 64 bits");

enum { MOST_LIMBS = 5 };

/* Call it first: left alone, GMP aborts when memory runs out. */
void limbs_use_our_allocator(void);

/* The double nearest to numerator / denominator, which is not 0. `scratch` is neither of them. */
double nearest_quotient(mpz_srcptr numerator, mpz_srcptr denominator, mpz_ptr scratch);

/* Divides `number` by a positive divisor, and rounds half to even. */
void divide_half_even(mpz_ptr number, mpz_srcptr divisor, mpz_ptr scratch);

/* The low 128 bits of a number, without its sign. */
static inline uint128 limbs_magnitude(mpz_srcptr number)
{
    return (uint128)mpz_getlimbn(number, 1) << 64 | mpz_getlimbn(number, 0);
}

static inline uint128 limbs_pair(const mp_limb_t *limbs)
{
    return (uint128)limbs[1] << 64 | limbs[0];
}

/* Adds a part and a carry to a limb, and returns the next carry. */
static inline mp_limb_t limbs_add_one(mp_limb_t *limb, mp_limb_t part, mp_limb_t carry)
{
    mp_limb_t both = part + carry;

    *limb += both;
    return (mp_limb_t)(both < part) + (*limb < both);
}

/* Both factors are below 2^127, and `count` is 3 or more, enough for their product. */
static inline void limbs_set_product(mp_limb_t *limbs, size_t count, uint128 a, uint128 b)
{
    uint64_t a_low = (uint64_t)a, a_high = (uint64_t)(a >> 64);
    uint64_t b_low = (uint64_t)b, b_high = (uint64_t)(b >> 64);
    uint128 bottom = (uint128)a_low * b_low;
    uint128 middle = (uint128)a_low * b_high + (uint128)a_high * b_low + (uint64_t)(bottom >> 64);
    uint128 top = (uint128)a_high * b_high + (uint64_t)(middle >> 64);
    const mp_limb_t product[MOST_LIMBS] = {(mp_limb_t)bottom, (mp_limb_t)middle, (mp_limb_t)top,
                                           (mp_limb_t)(top >> 64)};

    for (size_t i = 0; i < count; i++)
        limbs[i] = product[i];
}

/* Lets GMP read limbs. It needs no clearing, and `number` points into it. */
struct limbs_view {
    mpz_t number;
    mp_limb_t magnitude[MOST_LIMBS];
};

mpz_srcptr limbs_view(struct limbs_view *view, const mp_limb_t *limbs, size_t count);
mpz_srcptr limbs_view_wide(struct limbs_view *view, int128 value);

/*
 * In these two functions the limbs count units of 10^-places.
 *
 * Takes all of padded text (scan.h): a sign, digits and a fraction that fit without rounding.
 */
bool limbs_parse(struct text text, unsigned places, mp_limb_t *limbs, size_t count);

/* Appends the number with no trailing zeros. */
void limbs_format(struct buffer *out, const mp_limb_t *limbs, size_t count, unsigned places);

#endif
