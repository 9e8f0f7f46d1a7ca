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
    if (text.length - 1 >= 8 || number_count_digits(text.data) < text.length)
        return (*value = value_of(text, 0)) != VALUE_LIMIT;
    *value = (scaled)((uint128)number_join_digits(text.data, text.length) * DECIMAL_ONE);
    return true;
}

static inline scaled value_from_decimal(struct decimal decimal)
{
    return decimal.whole * DECIMAL_ONE + decimal.fraction;
}

/* Appends a value that is not missing, as decimal_format does. */
void value_format(struct buffer *out, scaled value);

struct decimal value_to_decimal(scaled value);

#endif
