#include "common/number/format.h"

#include <math.h>

#include "common/base/memory.h"

/* Below 10^8, as eight bytes that are digits, the first in the lowest place. */
static inline uint64_t spread_digits(uint64_t value)
{
    uint64_t fours = value / 10000 | value % 10000 << 32;
    uint64_t hundreds = (fours * 10486 >> 20) & 0x0000007f0000007f;
    uint64_t pairs = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = (pairs * 103 >> 10) & 0x000f000f000f000f;
    return (tens | (pairs - 10 * tens) << 8) | 0x3030303030303030;
}

enum { GROUP = 100000000, MOST_DIGITS = 24 };

/* Writes the last `count` of eight digits, and may spoil the bytes after them up to eight. */
static inline char *put_group(char *to, uint64_t value, unsigned count)
{
    uint64_t word = htole64(spread_digits(value) >> 8 * (8 - count));

    memcpy(to, &word, sizeof word);
    return to + count;
}

/* Appends exactly `count` digits, from 1 to 20, of a value that has no more. */
static inline void add_digits(struct buffer *out, uint64_t value, unsigned count)
{
    char *to = buffer_reserve(out, MOST_DIGITS);

    out->length += count;
    if (count > 16)
        to = put_group(to, value / GROUP / GROUP, count - 16);
    if (count > 8)
        to = put_group(to, value / GROUP % GROUP, MIN(count - 8, 8));
    put_group(to, count > 8 ? value % GROUP : value, MIN(count, 8));
}

static unsigned count_digits(uint64_t value)
{
    /* 1233 / 4096 is just under log10(2). */
    unsigned estimate = (unsigned)(64 - __builtin_clzll(value | 1)) * 1233 >> 12;
    return estimate + ((value | 1) >= POWERS_OF_TEN[estimate]);
}

void format_unsigned(struct buffer *out, uint64_t value)
{
    add_digits(out, value, count_digits(value));
}

void format_wide(struct buffer *out, uint128 value)
{
    const uint64_t limb = POWERS_OF_TEN[NUMBER_SAFE_DIGITS];

    if (value <= UINT64_MAX) {
        format_unsigned(out, (uint64_t)value);
        return;
    }
    format_wide(out, value / limb);
    add_digits(out, (uint64_t)(value % limb), NUMBER_SAFE_DIGITS);
}

/* Appends the minus, if any, and returns the magnitude. */
static uint128 add_sign(struct buffer *out, int128 value)
{
    if (value >= 0)
        return (uint128)value;
    buffer_add_byte(out, '-');
    return -(uint128)value;
}

void format_signed(struct buffer *out, int128 value)
{
    format_wide(out, add_sign(out, value));
}

void format_fraction(struct buffer *out, uint64_t digits, unsigned places)
{
    buffer_add_byte(out, '.');
    add_digits(out, digits, places);
}

void format_short_fraction(struct buffer *out, uint64_t digits)
{
    enum { LAST_TWO = 100 };
    uint64_t first = digits / LAST_TWO / GROUP, second = digits / LAST_TWO % GROUP,
             last = digits % LAST_TWO;
    char *start = buffer_reserve(out, 1 + MOST_DIGITS), *to = start;
    uint64_t group = first;

    *to++ = '.';
    if (second | last) {
        to = put_group(to, first, 8);
        group = second;
    }
    if (last) {
        to = put_group(to, second, 8);
        group = last * (GROUP / LAST_TWO);
    }
    unsigned zeros = (unsigned)__builtin_clzll(spread_digits(group) & 0x0f0f0f0f0f0f0f0f) / 8;
    out->length += (size_t)(put_group(to, group, 8) - zeros - start);
}

void format_fixed(struct buffer *out, int128 value, unsigned places)
{
    uint128 magnitude = add_sign(out, value);
    uint64_t unit = POWERS_OF_TEN[places];
    uint128 whole = magnitude <= UINT64_MAX ? (uint64_t)magnitude / unit : magnitude / unit;

    format_wide(out, whole);
    if (places)
        format_fraction(out, (uint64_t)(magnitude - whole * unit), places);
}

void format_drop_zeros(struct buffer *out)
{
    while (out->data[out->length - 1] == '0')
        out->length--;
    if (out->data[out->length - 1] == '.')
        out->length--;
}

/*
 * Rounds the result of one multiplication or division. Below 10^12 its error is under 0.001, so
 * the exact result rounds the same way unless it is that near a half. Then, and for what is
 * negative or not a number, this fails and the job is left to printf.
 */
static bool round_surely(double scaled, uint64_t *rounded)
{
    if (signbit(scaled) || !(scaled < 1e12))
        return false;
    uint64_t whole = (uint64_t)scaled;
    double rest = scaled - (double)whole;
    *rounded = whole + (rest > 0.5);
    return rest < 0.499 || rest > 0.501;
}

void format_double(struct buffer *out, double value, unsigned places)
{
    uint64_t rounded;
    if (round_surely(value * (double)POWERS_OF_TEN[places], &rounded))
        format_fixed(out, rounded, places);
    else
        buffer_printf(out, "%.*f", (int)places, value);
}

void format_percent(struct buffer *out, double fraction, unsigned places)
{
    format_double(out, 100 * fraction, places);
    buffer_add_byte(out, '%');
}

/* The power of ten of the first digit, of a value from 0.0001 to under 10^19. */
static int decimal_exponent(double value)
{
    if (value >= 1)
        return (int)count_digits((uint64_t)value) - 1;
    return (int)count_digits((uint64_t)(value * 1e4)) - 5;
}

static bool try_significant(struct buffer *out, double value, unsigned digits)
{
    if (!(value >= 1e-4 && value < 1e19))
        return false;
    int exponent = decimal_exponent(value), places = (int)digits - 1 - exponent;
    double scaled = places >= 0 ? value * (double)POWERS_OF_TEN[places]
                                : value / (double)POWERS_OF_TEN[-places];
    uint64_t rounded;
    if (!round_surely(scaled, &rounded) || count_digits(rounded) != digits)
        return false;

    unsigned shown_places = places >= 0 ? (unsigned)places : digits - 1;
    format_fixed(out, rounded, shown_places);
    if (shown_places)
        format_drop_zeros(out);
    if (places < 0) {
        buffer_add(out, TEXT("e+"));
        add_digits(out, (uint64_t)exponent, 2);
    }
    return true;
}

void format_significant(struct buffer *out, double value, unsigned digits)
{
    if (value == 0 && !signbit(value))
        buffer_add_byte(out, '0');
    else if (!try_significant(out, value, digits))
        buffer_printf(out, "%.*g", (int)digits, value);
}
