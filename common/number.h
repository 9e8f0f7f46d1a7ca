/* Integers from text. Each parser takes the whole text or fails, and overflow is a failure. */
#ifndef COMMON_NUMBER_H
#define COMMON_NUMBER_H

#include <endian.h>

#include "common/text.h"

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

/* Reads the up to 8 digits that start padded text (scan.h), without a branch. Returns how many. */
static inline unsigned number_read_eight(const char *start, uint64_t *value)
{
    uint64_t word;
    memcpy(&word, start, sizeof word);
    word = le64toh(word) ^ 0x3030303030303030;

    uint64_t above_nine = (word | (word + 0x7676767676767676)) & 0x8080808080808080;
    unsigned count = above_nine ? (unsigned)__builtin_ctzll(above_nine) / 8 : 8;
    /* Two shifts, as one of 64 is undefined. Then join neighbours: pairs, fours, all eight. */
    word = word << (32 - 4 * count) << (32 - 4 * count);
    word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ff;
    word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffff;
    *value = (word * 10000 + (word >> 32)) & 0xffffffff;
    return count;
}

/*
 * Reads the digits that start padded text, which something other than a digit must end, and
 * returns how many there are. `value` is good only up to NUMBER_SAFE_DIGITS of them.
 */
static inline size_t number_read_digits(const char *start, uint64_t *value)
{
    size_t total = number_read_eight(start, value);
    for (size_t count = total; count == 8; total += count) {
        uint64_t part;
        count = number_read_eight(start + total, &part);
        *value = *value * POWERS_OF_TEN[count] + part;
    }
    return total;
}

#endif
