/* What was measured: a decimal as a whole number of 10^-18, or VALUE_MISSING. */
#ifndef COUNTER_SUMS_VALUE_H
#define COUNTER_SUMS_VALUE_H

#include "common/number/decimal.h"

typedef int128 scaled;

/* No decimal's magnitude reaches this, which is below 2^124. */
#define VALUE_LIMIT ((scaled)DECIMAL_ONE << 64)
#define VALUE_MISSING (-VALUE_LIMIT)

/* Splits off the <not counted> or <not supported> that `text` ends in. Empty if there is none. */
struct text value_take_last_marker(struct text *text);

/* The value of any text, times 10^shift, or VALUE_LIMIT if the text is none. */
scaled value_of(struct text text, int shift);

/* Takes all of padded text (scan.h), which may be empty, or fails. */
static inline bool value_parse(struct text text, scaled *value)
{
    uint64_t whole;

    if (!text.length || decimal_read_digits(text, &whole) < text.length)
        return (*value = value_of(text, 0)) != VALUE_LIMIT;
    *value = (scaled)((uint128)whole * DECIMAL_ONE);
    return true;
}

static inline scaled value_from_decimal(struct decimal decimal)
{
    return decimal.whole * DECIMAL_ONE + decimal.fraction;
}

/* Appends a value that is not missing, as decimal_format does. */
void value_format(struct buffer *out, scaled value);

/*
 * What value_format would write for padded text, if the text begins with just that and only a
 * fraction's zeros follow. Else, and for a number with a sign or over 31 bytes, it is empty.
 */
INLINE struct text value_as_written(struct text text)
{
    const char *start = text.data, *middle = start + SCAN_WIDTH;

    if (text.length - 1 >= 2 * SCAN_WIDTH - 1)
        return (struct text){};
    uint32_t end = 1U << text.length;
    uint32_t digits = scan_bits(scan_are_digits(scan_load(start))) |
                      scan_bits(scan_are_digits(scan_load(middle))) << SCAN_WIDTH;
    uint32_t zeros = scan_mask16(start, '0') | scan_mask16(middle, '0') << SCAN_WIDTH;
    uint32_t others = ~digits & (end - 1);
    unsigned whole = (unsigned)__builtin_ctz(others | end);

    if (whole - 1 >= NUMBER_SAFE_DIGITS || (zeros & (whole > 1)))
        return (struct text){};
    if (!others)
        return text;
    unsigned last = 31 - (unsigned)__builtin_clz(~zeros & (end - 1));
    if (others != 1U << whole || start[whole] != '.' || last - whole > DECIMAL_PLACES)
        return (struct text){};
    return (struct text){start, last + (last > whole)};
}

struct decimal value_to_decimal(scaled value);

#endif
