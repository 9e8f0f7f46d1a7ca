#include "filters/counter/sums/value.h"

#include "common/number/format.h"

struct text value_take_last_marker(struct text *text)
{
    const char *end = text_end(*text);

    if (!text_drop_suffix(text, TEXT("<not counted>")))
        text_drop_suffix(text, TEXT("<not supported>"));
    return text_between(text_end(*text), end);
}

static bool is_missing(struct text text)
{
    struct text rest = text;

    value_take_last_marker(&rest);
    if (!rest.length || text_equals(text, TEXT("NA")) || text_equals(text, TEXT("#N/A")) ||
        text_equals_any_case(text, TEXT("n/a")))
        return true;
    if (*text.data == '-' || *text.data == '+')
        text = text_after(text, 1);
    return text_equals_any_case(text, TEXT("nan")) || text_equals_any_case(text, TEXT("inf")) ||
           text_equals_any_case(text, TEXT("infinity"));
}

scaled value_of(struct text text, int shift)
{
    struct decimal decimal;

    if (decimal_parse_shifted(text, shift, &decimal))
        return value_from_decimal(decimal);
    return !text.length || is_missing(text) ? VALUE_MISSING : VALUE_LIMIT;
}

void value_format(struct buffer *out, scaled value)
{
    uint128 magnitude = (uint128)(value < 0 ? -value : value);
    uint64_t whole = (uint64_t)(magnitude / DECIMAL_ONE),
             fraction = (uint64_t)magnitude - whole * DECIMAL_ONE;

    if (value < 0)
        buffer_add_byte(out, '-');
    format_unsigned(out, whole);
    if (fraction)
        format_short_fraction(out, fraction);
}

struct decimal value_to_decimal(scaled value)
{
    uint128 magnitude = (uint128)(value < 0 ? -value : value);
    uint64_t whole = (uint64_t)(magnitude / DECIMAL_ONE);
    struct decimal decimal = {whole, (uint64_t)magnitude - whole * DECIMAL_ONE};

    return value < 0 ? decimal_negate(decimal) : decimal;
}
