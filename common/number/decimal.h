/*
 * Exact decimals: an optional sign, digits with an optional fraction, an optional exponent.
 * One that is read has a magnitude below 2^64 and 18 places, so 2^63 of them add up exactly.
 */
#ifndef COMMON_NUMBER_DECIMAL_H
#define COMMON_NUMBER_DECIMAL_H

#include "common/base/buffer.h"
#include "common/number/number.h"

enum { DECIMAL_PLACES = 18 };
constexpr uint64_t DECIMAL_ONE = 1'000'000'000'000'000'000;

/* whole + fraction / 10^18. `whole` is the floor, so -0.25 is {-1, 0.75 * 10^18}. */
struct decimal {
    int128 whole;
    uint64_t fraction;
};

/* Reads the whole text, times 10^shift, or fails. Then places past the 18th round half to even. */
bool decimal_parse_shifted(struct text text, int shift, struct decimal *value);

static inline bool decimal_parse(struct text text, struct decimal *value)
{
    return decimal_parse_shifted(text, 0, value);
}

/* The power of ten of the last digit of a well-formed decimal: -2 for 1.50, and 3 for 1.25e5. */
int64_t decimal_last_place(struct text text);

/* Reads the digits that start padded text (scan.h), up to NUMBER_SAFE_DIGITS. Returns how many. */
INLINE size_t decimal_read_digits(struct text text, uint64_t *digits)
{
    size_t count = number_count_digits(text.data);

    count = count < text.length ? count : text.length;
    *digits = number_join_digits(text.data, count < 8 ? count : 8);
    if (count <= 8)
        return count;
    *digits = *digits * POWERS_OF_TEN[count - 8] + number_join_digits(text.data + 8, count - 8);
    for (; count >= 16 && count < NUMBER_SAFE_DIGITS && count < text.length &&
           is_digit(text.data[count]);
         count++)
        *digits = *digits * 10 + (unsigned)(text.data[count] - '0');
    return count;
}

/* Whether the text is spelt like a decimal, of whatever size. */
bool decimal_is_well_formed(struct text text);

/* Why decimal_parse refuses `text`, to follow it in a message: "is not a number". */
const char *decimal_explain(struct text text);

static inline void decimal_add(struct decimal *sum, struct decimal value)
{
    uint64_t fraction = sum->fraction + value.fraction;
    bool carry = fraction >= DECIMAL_ONE;
    sum->whole += value.whole + carry;
    sum->fraction = carry ? fraction - DECIMAL_ONE : fraction;
}

static inline struct decimal decimal_negate(struct decimal value)
{
    if (!value.fraction)
        return (struct decimal){-value.whole, 0};
    return (struct decimal){-value.whole - 1, DECIMAL_ONE - value.fraction};
}

static inline int decimal_compare(struct decimal a, struct decimal b)
{
    if (a.whole != b.whole)
        return a.whole < b.whole ? -1 : 1;
    return (a.fraction > b.fraction) - (a.fraction < b.fraction);
}

static inline bool decimal_is_negative(struct decimal value)
{
    return value.whole < 0;
}

static inline bool decimal_is_zero(struct decimal value)
{
    return value.whole == 0 && value.fraction == 0;
}

/* The nearest double. */
double decimal_to_double(struct decimal value);

/* value * 10^places, rounded half to even. The caller sees to it that this fits 128 bits. */
int128 decimal_scale(struct decimal value, unsigned places);

/* Appends the value with no exponent and no trailing zeros. */
void decimal_format(struct buffer *out, struct decimal value);

#endif
