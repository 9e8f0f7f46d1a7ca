#include "filters/counter/sums/value.h"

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

static scaled value_of_unusual(struct text text)
{
    struct decimal decimal;

    if (decimal_parse(text, &decimal))
        return value_from_decimal(decimal);
    return is_missing(text) ? VALUE_MISSING : VALUE_LIMIT;
}

scaled value_of_any(struct text text)
{
    size_t sign = text.length && *text.data == '-', places = 0;
    struct text rest = text_after(text, sign);
    uint64_t whole, fraction = 0;
    size_t digits = decimal_read_digits(rest, &whole);

    rest = text_after(rest, digits);
    if (text_drop_prefix(&rest, TEXT(".")))
        places = decimal_read_digits(rest, &fraction);
    if (!digits || places < rest.length || places > DECIMAL_PLACES)
        return value_of_unusual(text);
    fraction *= POWERS_OF_TEN[DECIMAL_PLACES - places];
    uint128 magnitude = (uint128)whole * DECIMAL_ONE + fraction;
    /* Signs come by chance, so they are applied without a branch. */
    return (scaled)((magnitude ^ (uint128) - (int64_t)sign) + sign);
}

struct decimal value_to_decimal(scaled value)
{
    uint128 magnitude = (uint128)(value < 0 ? -value : value);
    uint64_t whole = (uint64_t)(magnitude / DECIMAL_ONE);
    struct decimal decimal = {whole, (uint64_t)magnitude - whole * DECIMAL_ONE};

    return value < 0 ? decimal_negate(decimal) : decimal;
}
