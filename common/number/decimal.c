#include "common/number/decimal.h"

#include <stdlib.h>

#include "common/number/format.h"

/* A decimal's parts as they are written. */
struct spelling {
    bool negative;
    struct text whole, fraction;
    int64_t exponent;
};

static bool take_sign(struct text *rest)
{
    if (text_drop_prefix(rest, TEXT("-")))
        return true;
    text_drop_prefix(rest, TEXT("+"));
    return false;
}

static bool take_exponent(struct text *rest, int64_t *exponent)
{
    const int64_t beyond_any_line = (int64_t)1 << 40;
    bool negative = take_sign(rest);
    struct text digits = text_take_while(rest, is_digit);

    if (!number_parse_signed(digits, exponent) || *exponent > beyond_any_line)
        *exponent = beyond_any_line;
    if (negative)
        *exponent = -*exponent;
    return digits.length > 0;
}

static bool split_spelling(struct text text, struct spelling *spelling)
{
    *spelling = (struct spelling){.negative = take_sign(&text)};
    spelling->whole = text_take_while(&text, is_digit);
    if (text_drop_prefix(&text, TEXT(".")))
        spelling->fraction = text_take_while(&text, is_digit);
    if ((text_drop_prefix(&text, TEXT("e")) || text_drop_prefix(&text, TEXT("E"))) &&
        !take_exponent(&text, &spelling->exponent))
        return false;
    return !text.length && (spelling->whole.length || spelling->fraction.length);
}

static unsigned digit_at(const struct spelling *spelling, size_t index)
{
    size_t point = spelling->whole.length;
    return (unsigned)(index < point ? spelling->whole.data[index]
                                    : spelling->fraction.data[index - point]) -
           '0';
}

/* Puts each digit in its place, so the time taken does not depend on the exponent. */
static bool evaluate_magnitude(const struct spelling *spelling, struct decimal *value)
{
    size_t digit_count = spelling->whole.length + spelling->fraction.length;
    int64_t place = (int64_t)spelling->whole.length - 1 + spelling->exponent;
    unsigned first_dropped = 0;
    bool more_dropped = false;

    *value = (struct decimal){0};
    for (size_t index = 0; index < digit_count; index++, place--) {
        unsigned digit = digit_at(spelling, index);
        if (place > NUMBER_SAFE_DIGITS) {
            if (digit)
                return false;
        } else if (place >= 0) {
            value->whole += (int128)digit * POWERS_OF_TEN[place];
        } else if (place >= -DECIMAL_PLACES) {
            value->fraction += digit * POWERS_OF_TEN[DECIMAL_PLACES + place];
        } else if (place == -DECIMAL_PLACES - 1) {
            first_dropped = digit;
        } else {
            more_dropped |= digit != 0;
        }
    }
    if (first_dropped > 5 || (first_dropped == 5 && (more_dropped || value->fraction % 2)))
        decimal_add(value, (struct decimal){0, 1});
    return value->whole <= UINT64_MAX;
}

static bool parse_any(struct text text, struct decimal *value)
{
    struct spelling spelling;
    if (!split_spelling(text, &spelling) || !evaluate_magnitude(&spelling, value))
        return false;
    if (spelling.negative)
        *value = decimal_negate(*value);
    return true;
}

static inline size_t sum_digits(struct text text, size_t at, uint64_t *sum)
{
    for (; at < text.length && is_digit(text.data[at]); at++)
        *sum = *sum * 10 + (unsigned)(text.data[at] - '0');
    return at;
}

bool decimal_parse(struct text text, struct decimal *value)
{
    uint64_t whole = 0, fraction = 0;
    size_t point = sum_digits(text, 0, &whole), end = point, places = 0;

    /* Nearly every number is short and has no sign or exponent. */
    if (point < text.length && text.data[point] == '.') {
        end = sum_digits(text, point + 1, &fraction);
        places = end - point - 1;
    }
    if (end < text.length || point == 0 || point > NUMBER_SAFE_DIGITS || places > DECIMAL_PLACES)
        return parse_any(text, value);
    *value = (struct decimal){whole, fraction * POWERS_OF_TEN[DECIMAL_PLACES - places]};
    return true;
}

static bool take_group_separator(struct text *rest)
{
    static const char *const separators[] = {",", ".", " ", "'", "_", "\u00a0", "\u202f", "\u2019"};

    for (size_t i = 0; i < sizeof separators / sizeof *separators; i++)
        if (text_drop_prefix(rest, text_from(separators[i])))
            return true;
    return false;
}

bool decimal_is_well_formed(struct text text)
{
    return split_spelling(text, &(struct spelling){0});
}

const char *decimal_explain(struct text text)
{
    if (decimal_is_well_formed(text))
        return "is too large; a number must be below 2^64";

    take_sign(&text);
    size_t leading = text_take_while(&text, is_digit).length;
    bool has_comma = text_starts_with(text, TEXT(","));
    size_t group =
        leading && take_group_separator(&text) ? text_take_while(&text, is_digit).length : 0;
    bool goes_on = take_group_separator(&text) && text_take_while(&text, is_digit).length;

    if (group && !text.length && !goes_on && has_comma)
        return group == 3 ? "has a thousands separator or a decimal comma; write 1234.5"
                          : "has a decimal comma; write a point";
    if (group && leading <= 3 && (group == 3 || group == 2) && (goes_on || !text.length))
        return "has thousands separators; write plain digits";
    return "is not a number";
}

double decimal_to_double(struct decimal value)
{
    if (!value.fraction)
        return (double)value.whole;

    /* Where both operands are exact, one division rounds correctly. Else strtod does. */
    enum { SHORT_PLACES = 6, EXACT_WHOLE = 1000000000 };
    if (value.fraction % POWERS_OF_TEN[DECIMAL_PLACES - SHORT_PLACES] == 0 &&
        value.whole > -EXACT_WHOLE && value.whole < EXACT_WHOLE)
        return (double)(int64_t)decimal_scale(value, SHORT_PLACES) / 1e6;

    struct buffer digits = {0};
    decimal_format(&digits, value);
    double nearest = strtod(buffer_string(&digits), NULL);
    buffer_release(&digits);
    return nearest;
}

int128 decimal_scale(struct decimal value, unsigned places)
{
    uint64_t unit = POWERS_OF_TEN[DECIMAL_PLACES - places], twice_rest = value.fraction % unit * 2;
    int128 floor = value.whole * POWERS_OF_TEN[places] + value.fraction / unit;
    return floor + (twice_rest > unit || (twice_rest == unit && (floor & 1)));
}

void decimal_format(struct buffer *out, struct decimal value)
{
    if (decimal_is_negative(value)) {
        buffer_add_byte(out, '-');
        value = decimal_negate(value);
    }
    format_wide(out, (uint128)value.whole);
    if (value.fraction) {
        format_fraction(out, value.fraction, DECIMAL_PLACES);
        format_drop_zeros(out);
    }
}
