/* What was measured: a decimal as a whole number of 10^-18, or VALUE_MISSING. */
#ifndef COUNTER_VALUE_H
#define COUNTER_VALUE_H

#include "common/decimal.h"

typedef int128 scaled;

/* No decimal's magnitude reaches this, which is below 2^124. */
#define VALUE_LIMIT ((scaled)DECIMAL_ONE << 64)
#define VALUE_MISSING (-VALUE_LIMIT)

/* Splits off the <not counted> or <not supported> that `text` ends in. Empty if there is none. */
struct text value_take_last_marker(struct text *text);

bool value_parse_any(struct text text, scaled *value);

/* Takes all of padded text (scan.h), which may be empty, or fails. */
static inline bool value_parse(struct text text, scaled *value)
{
    uint64_t digits;

    if (number_read_eight(text.data, &digits) != text.length || !text.length)
        return value_parse_any(text, value);
    *value = (scaled)((uint128)digits * DECIMAL_ONE);
    return true;
}

static inline scaled value_from_decimal(struct decimal decimal)
{
    return decimal.whole * DECIMAL_ONE + decimal.fraction;
}

struct decimal value_to_decimal(scaled value);

#endif
