#include "common/number/decimal.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/number/format.h"

/* A decimal's parts as they are written. */
struct spelling {
    bool negative;
    struct text whole, fraction;
    int64_t exponent;
    uint64_t whole_value, fraction_value; /* wrapped, if they have too many digits */
};

/* Signs come by chance, so this takes no branch on them. */
INLINE bool take_sign(struct text *rest)
{
    if (!rest->length)
        return false;
    char first = *rest->data;
    *rest = text_after(*rest, (first == '-') | (first == '+'));
    return first == '-';
}

INLINE struct text take_digits(struct text *rest, uint64_t *value)
{
    const char *start = rest->data, *next = start, *end = text_end(*rest);
    uint64_t sum = 0;

    for (; next < end && is_digit(*next); next++)
        sum = sum * 10 + (unsigned)(*next - '0');
    *value = sum;
    *rest = text_between(next, end);
    return text_between(start, next);
}

static bool parse_exponent(struct text text, int64_t *exponent)
{
    const int64_t beyond_any_line = (int64_t)1 << 40;

    if (!text_drop_prefix(&text, TEXT("e")) && !text_drop_prefix(&text, TEXT("E")))
        return false;
    bool negative = take_sign(&text);
    for (size_t i = 0; i < text.length; i++) {
        if (!is_digit(text.data[i]))
            return false;
        *exponent = MIN(*exponent * 10 + (text.data[i] - '0'), beyond_any_line);
    }
    *exponent = negative ? -*exponent : *exponent;
    return text.length > 0;
}

INLINE bool split_spelling(struct text text, struct spelling *spelling)
{
    int64_t exponent = 0;

    if (!text.length)
        return false;
    *spelling = (struct spelling){.negative = take_sign(&text)};
    spelling->whole = take_digits(&text, &spelling->whole_value);
    if (text_drop_prefix(&text, TEXT(".")))
        spelling->fraction = take_digits(&text, &spelling->fraction_value);
    if (text.length && !parse_exponent(text, &exponent))
        return false;
    spelling->exponent = exponent;
    return spelling->whole.length || spelling->fraction.length;
}

static unsigned digit_at(const struct spelling *spelling, size_t index)
{
    size_t point = spelling->whole.length;
    return (unsigned)(index < point ? spelling->whole.data[index]
                                    : spelling->fraction.data[index - point]) -
           '0';
}

/* Puts each digit in its place, so the time taken does not depend on the exponent. */
static bool evaluate_any(const struct spelling *spelling, struct decimal *value)
{
    size_t digit_count = spelling->whole.length + spelling->fraction.length;
    int64_t place = (int64_t)spelling->whole.length - 1 + spelling->exponent;
    unsigned first_dropped = 0;
    bool more_dropped = false;

    *value = (struct decimal){};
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

/* Nearly every number has few enough digits for machine words, and needs no rounding. */
INLINE bool evaluate_short(const struct spelling *spelling, struct decimal *value)
{
    uint64_t whole = spelling->whole_value, fraction = spelling->fraction_value;
    size_t written = spelling->fraction.length;
    int64_t places = (int64_t)written - spelling->exponent;

    if (spelling->whole.length > NUMBER_SAFE_DIGITS || places > DECIMAL_PLACES)
        return false;
    if (!spelling->exponent) {
        *value = (struct decimal){whole, fraction * POWERS_OF_TEN[DECIMAL_PLACES - places]};
        return true;
    }
    size_t zeros = whole ? 0 : spelling->whole.length;
    for (size_t i = 0; !whole && i < written && spelling->fraction.data[i] == '0'; i++)
        zeros++;
    if ((int64_t)(spelling->whole.length + written - zeros) - MIN(places, 0) > NUMBER_SAFE_DIGITS)
        return false;
    uint64_t digits = whole ? whole * POWERS_OF_TEN[written] + fraction : fraction;
    if (places <= 0)
        *value = (struct decimal){(int128)digits * POWERS_OF_TEN[-places], 0};
    else
        *value = (struct decimal){digits / POWERS_OF_TEN[places],
                                  digits % POWERS_OF_TEN[places] *
                                      POWERS_OF_TEN[DECIMAL_PLACES - places]};
    return true;
}

bool decimal_parse_shifted(struct text text, int shift, struct decimal *value)
{
    struct spelling spelling;

    if (!split_spelling(text, &spelling))
        return false;
    spelling.exponent += shift;
    /* The copy lets `spelling` stay in registers. */
    if (!evaluate_short(&spelling, value) &&
        !evaluate_any(
            &(struct spelling){.whole = spelling.whole, spelling.fraction, spelling.exponent},
            value))
        return false;
    if (spelling.negative)
        *value = decimal_negate(*value);
    return true;
}

int64_t decimal_last_place(struct text text)
{
    struct spelling spelling;
    return split_spelling(text, &spelling) ? spelling.exponent - (int64_t)spelling.fraction.length
                                           : 0;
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
    return split_spelling(text, &(struct spelling){});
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

    struct buffer digits = {};
    decimal_format(&digits, value);
    double nearest = strtod(buffer_string(&digits), nullptr);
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
    if (value.fraction)
        format_short_fraction(out, value.fraction);
}
