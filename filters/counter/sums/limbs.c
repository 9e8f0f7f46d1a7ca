#include "filters/counter/sums/limbs.h"

#include <math.h>

#include "common/base/memory.h"
#include "common/number/decimal.h"
#include "common/number/format.h"

static void *allocate(size_t size)
{
    return memory_resize(nullptr, 1, size);
}

static void *reallocate(void *block, size_t, size_t size)
{
    return memory_resize(block, 1, size);
}

void limbs_use_our_allocator(void)
{
    mp_set_memory_functions(allocate, reallocate, nullptr);
}

/* A quotient of 63 or 64 bits, made odd if anything was cut off, rounds as the true one does. */
double nearest_quotient(mpz_srcptr numerator, mpz_srcptr denominator, mpz_ptr scratch)
{
    int shift = 63 + (int)mpz_sizeinbase(denominator, 2) - (int)mpz_sizeinbase(numerator, 2);
    int sign = mpz_sgn(numerator) * mpz_sgn(denominator);

    if (!sign)
        return 0;
    mpz_mul_2exp(scratch, numerator, (mp_bitcnt_t)MAX(shift, 0));
    bool inexact = !mpz_divisible_p(scratch, denominator);
    mpz_tdiv_q(scratch, scratch, denominator);
    if (shift < 0) {
        inexact |= !mpz_divisible_2exp_p(scratch, (mp_bitcnt_t)-shift);
        mpz_tdiv_q_2exp(scratch, scratch, (mp_bitcnt_t)-shift);
    }
    return sign * ldexp((double)(mpz_get_ui(scratch) | inexact), -shift);
}

void divide_half_even(mpz_ptr number, mpz_srcptr divisor, mpz_ptr scratch)
{
    mpz_fdiv_qr(number, scratch, number, divisor);
    mpz_mul_2exp(scratch, scratch, 1);
    int order = mpz_cmp(scratch, divisor);
    if (order > 0 || (order == 0 && mpz_odd_p(number)))
        mpz_add_ui(number, number, 1);
}

static bool is_negative(const mp_limb_t *limbs, size_t count)
{
    return limbs[count - 1] >> 63;
}

mpz_srcptr limbs_view(struct limbs_view *view, const mp_limb_t *limbs, size_t count)
{
    bool negative = is_negative(limbs, count);
    int size = 0;

    if (negative)
        mpn_neg(view->magnitude, limbs, (mp_size_t)count);
    for (size_t i = 0; i < count; i++)
        if (negative ? view->magnitude[i] : (view->magnitude[i] = limbs[i]))
            size = (int)i + 1;
    mpz_t number = MPZ_ROINIT_N(view->magnitude, negative ? -size : size);
    *view->number = *number;
    return view->number;
}

mpz_srcptr limbs_view_wide(struct limbs_view *view, int128 value)
{
    return limbs_view(view, (mp_limb_t[]){(mp_limb_t)value, (mp_limb_t)(value >> 64)}, 2);
}

/* Shifts up to 19 decimal digits into MOST_LIMBS limbs. Returns false on overflow. */
INLINE bool append_digits(mp_limb_t *limbs, uint64_t digits, size_t digit_count)
{
#pragma GCC unroll 5
    for (size_t i = 0; i < MOST_LIMBS; i++) {
        uint128 product = (uint128)limbs[i] * POWERS_OF_TEN[digit_count] + digits;
        limbs[i] = (mp_limb_t)product;
        digits = (uint64_t)(product >> 64);
    }
    return !digits;
}

/* Takes the digits that start `rest`, and returns how many. On overflow some digits are left. */
INLINE size_t take_digits(struct text *rest, mp_limb_t *limbs)
{
    size_t length = rest->length;

    while (rest->length && is_digit(*rest->data)) {
        uint64_t digits;
        size_t taken = decimal_read_digits(*rest, &digits);
        if (!append_digits(limbs, digits, taken))
            break;
        *rest = text_after(*rest, taken);
    }
    return length - rest->length;
}

/* Copies a magnitude of MOST_LIMBS limbs into `count`, if it leaves room for the sign there. */
INLINE bool store_magnitude(const mp_limb_t *magnitude, mp_limb_t *limbs, size_t count)
{
#pragma GCC unroll 5
    for (size_t i = 0; i < MOST_LIMBS; i++) {
        if (i < count)
            limbs[i] = magnitude[i];
        else if (magnitude[i])
            return false;
    }
    return !is_negative(limbs, count);
}

bool limbs_parse(struct text text, unsigned places, mp_limb_t *limbs, size_t count)
{
    bool negative = text_drop_prefix(&text, TEXT("-"));
    size_t written_places = 0;
    uint64_t first;

    if (!negative)
        text_drop_prefix(&text, TEXT("+"));
    size_t first_digits = decimal_read_digits(text, &first);
    mp_limb_t magnitude[MOST_LIMBS] = {first};
    text = text_after(text, first_digits);
    take_digits(&text, magnitude);
    if (text_drop_prefix(&text, TEXT("."))) {
        while (text.length > places && text_drop_suffix(&text, TEXT("0")))
            continue;
        written_places = take_digits(&text, magnitude);
    }
    if (text.length || first_digits + written_places == 0 || written_places > places)
        return false;
    for (size_t left = places - written_places; left; left -= MIN(left, NUMBER_SAFE_DIGITS))
        if (!append_digits(magnitude, 0, MIN(left, NUMBER_SAFE_DIGITS)))
            return false;
    if (!store_magnitude(magnitude, limbs, count))
        return false;
    if (negative)
        mpn_neg(limbs, limbs, (mp_size_t)count);
    return true;
}

void limbs_format(struct buffer *out, const mp_limb_t *limbs, size_t count, unsigned places)
{
    struct limbs_view view;
    mpz_srcptr number = limbs_view(&view, limbs, count);
    char digits[MOST_LIMBS * (NUMBER_SAFE_DIGITS + 1) + 2];
    struct text whole = text_from(mpz_get_str(digits, 10, number));

    if (text_drop_prefix(&whole, TEXT("-")))
        buffer_add_byte(out, '-');
    struct text fraction = text_after(whole, whole.length - MIN(whole.length, places));
    whole.length -= fraction.length;
    buffer_add(out, whole.length ? whole : TEXT("0"));
    buffer_add_byte(out, '.');
    buffer_add_repeated(out, '0', places - fraction.length);
    buffer_add(out, fraction);
    format_drop_zeros(out);
}
