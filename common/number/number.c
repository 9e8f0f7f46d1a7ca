#include "common/number/number.h"

#include <stdckdint.h>

/* NOLINTBEGIN(bugprone-narrowing-conversions): each of these doubles is exact. */
const uint64_t POWERS_OF_TEN[NUMBER_SAFE_DIGITS + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,
    1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
};
/* NOLINTEND(bugprone-narrowing-conversions) */

static bool parse_magnitude(struct text text, uint128 *value)
{
    uint64_t head = 0;
    size_t at = 0;

    for (; at < text.length && at < NUMBER_SAFE_DIGITS && is_digit(text.data[at]); at++)
        head = head * 10 + (unsigned)(text.data[at] - '0');
    for (*value = head; at < text.length; at++)
        if (!is_digit(text.data[at]) || ckd_mul(value, *value, 10U) ||
            ckd_add(value, *value, (unsigned)(text.data[at] - '0')))
            return false;
    return text.length > 0;
}

bool number_parse_unsigned(struct text text, uint64_t *value)
{
    uint128 magnitude;
    return parse_magnitude(text, &magnitude) && !ckd_add(value, magnitude, 0U);
}

bool number_parse_wide(struct text text, int128 *value)
{
    bool negative = text_drop_prefix(&text, TEXT("-"));
    uint128 magnitude;

    if (!parse_magnitude(text, &magnitude) || magnitude > ((uint128)1 << 127) - !negative)
        return false;
    *value = (int128)(negative ? -magnitude : magnitude);
    return true;
}

bool number_parse_signed(struct text text, int64_t *value)
{
    int128 wide;
    return number_parse_wide(text, &wide) && !ckd_add(value, wide, 0);
}

bool number_parse_hex(struct text text, uint64_t *value)
{
    uint64_t sum = 0;
    for (size_t at = 0; at < text.length; at++) {
        char digit = text.data[at];
        if (!is_hex_digit(digit) || sum >> 60)
            return false;
        sum = sum << 4 | (unsigned)((digit & 15) + (digit > '9' ? 9 : 0));
    }
    *value = sum;
    return text.length > 0;
}
