/* Integers from text. Each parser takes the whole text or fails, and overflow is a failure. */
#ifndef COMMON_NUMBER_NUMBER_H
#define COMMON_NUMBER_NUMBER_H

#include <endian.h>

#include "common/base/scan.h"

typedef __int128 int128;
typedef unsigned __int128 uint128;

enum { NUMBER_SAFE_DIGITS = 19 }; /* so many digits always fit 64 bits */

extern const uint64_t POWERS_OF_TEN[NUMBER_SAFE_DIGITS + 1];

/* Digits only. */
bool number_parse_unsigned(struct text text, uint64_t *value);

/* Digits after an optional minus. */
bool number_parse_signed(struct text text, int64_t *value);
bool number_parse_wide(struct text text, int128 *value);

/* Hex digits in either case, with no 0x. */
bool number_parse_hex(struct text text, uint64_t *value);

/* The value of the first `count` bytes of padded text (scan.h), which are 0 to 8 digits. */
static inline uint64_t number_join_digits(const char *start, size_t count)
{
    uint64_t word;
    memcpy(&word, start, sizeof word);
    /* Two shifts, as one of 64 is undefined. Then join neighbours: pairs, fours, all eight. */
    word = le64toh(word) << (32 - 4 * count) << (32 - 4 * count);
    word = (word & 0x0f0f0f0f0f0f0f0f) * (1 + (10 << 8)) >> 8;
    word = (word & 0x00ff00ff00ff00ff) * (1 + (100 << 16)) >> 16;
    return (word & 0x0000ffff0000ffff) * (1 + (UINT64_C(10000) << 32)) >> 32;
}

/* How many digits start padded text, up to 16. */
static inline unsigned number_count_digits(const char *start)
{
    return (unsigned)__builtin_ctz(~scan_bits(scan_are_digits(scan_load(start))));
}

/* Reads the up to 8 digits that start padded text, without a branch. Returns how many. */
static inline unsigned number_read_eight(const char *start, uint64_t *value)
{
    unsigned count = number_count_digits(start);
    count = count < 8 ? count : 8;
    *value = number_join_digits(start, count);
    return count;
}

/* The same for up to 16. */
static inline unsigned number_read_sixteen(const char *start, uint64_t *value)
{
    unsigned count = number_count_digits(start);
    *value = number_join_digits(start, count < 8 ? count : 8);
    if (count > 8)
        *value = *value * POWERS_OF_TEN[count - 8] + number_join_digits(start + 8, count - 8);
    return count;
}

#endif
