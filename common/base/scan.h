/*
 * Byte search, 16 bytes at a time, with SSE2, NEON or plain C (-DSCAN_PLAIN forces that).
 *
 * Text is *padded* if SCAN_PADDING bytes past its end may be read. Whatever lies in an input, a
 * buffer, an arena or a map is padded; literals and argv are not.
 */
#ifndef COMMON_BASE_SCAN_H
#define COMMON_BASE_SCAN_H

#include "common/base/text.h"

#if defined(__SSE2__) && !defined(SCAN_PLAIN)
#define SCAN_SSE2
#include <emmintrin.h>
#elif defined(__aarch64__) && !defined(SCAN_PLAIN)
#define SCAN_NEON
#include <arm_neon.h>
#endif

enum { SCAN_WIDTH = 16, SCAN_PADDING = 64 };

/* Compare one with a char to get 0 or -1 in each lane: scan_bits(scan_load(p) == ','). */
typedef signed char scan_vector [[gnu::vector_size(SCAN_WIDTH)]];

static inline scan_vector scan_load(const char *bytes)
{
    scan_vector vector;
    memcpy(&vector, bytes, sizeof vector);
    return vector;
}

/* Bit i is set if lane i of a comparison is. */
static inline unsigned scan_bits(scan_vector matches)
{
#if defined(SCAN_SSE2)
    return (unsigned)_mm_movemask_epi8((__m128i)matches);
#elif defined(SCAN_NEON)
    const uint8x16_t weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    uint8x16_t bits = vandq_u8((uint8x16_t)matches, weights);
    return vaddv_u8(vget_low_u8(bits)) | (unsigned)vaddv_u8(vget_high_u8(bits)) << 8;
#else
    unsigned bits = 0;
    for (int lane = 0; lane < SCAN_WIDTH; lane++)
        bits |= (unsigned)(matches[lane] & 1) << lane;
    return bits;
#endif
}

static inline scan_vector scan_are_digits(scan_vector bytes)
{
    return (bytes >= '0') & (bytes <= '9');
}

/* Bit i is set if bytes[i] is `byte`, for 16 bytes. */
static inline unsigned scan_mask16(const char *bytes, char byte)
{
    return scan_bits(scan_load(bytes) == (signed char)byte);
}

/* The same for 64 bytes. */
static inline uint64_t scan_mask64(const char *bytes, char byte)
{
    uint64_t low = scan_mask16(bytes, byte) | scan_mask16(bytes + 16, byte) << 16;
    uint64_t high = scan_mask16(bytes + 32, byte) | scan_mask16(bytes + 48, byte) << 16;
    return low | high << 32;
}

/* The first `byte` from `start` on, in padded text that is sure to hold one. */
static inline const char *scan_for(const char *start, char byte)
{
    uint64_t mask = scan_mask64(start, byte);
    return mask ? start + __builtin_ctzll(mask) : rawmemchr(start + 64, byte);
}

/* The first byte of padded text for which `test` sets its lane, or else the text's end. */
static inline const char *scan_until(struct text text, scan_vector (*test)(scan_vector))
{
    for (size_t at = 0; at < text.length; at += SCAN_WIDTH) {
        unsigned bits = scan_bits(test(scan_load(text.data + at)));
        if (bits) {
            at += (size_t)__builtin_ctz(bits);
            return text.data + (at < text.length ? at : text.length);
        }
    }
    return text_end(text);
}

/* The first `a` or `b` of padded text, or else its end. For short text; memchr wins on long. */
static inline const char *scan_until_either(struct text text, char a, char b)
{
    for (size_t at = 0; at < text.length; at += SCAN_WIDTH) {
        scan_vector bytes = scan_load(text.data + at);
        unsigned bits = scan_bits((bytes == (signed char)a) | (bytes == (signed char)b));
        if (bits) {
            at += (size_t)__builtin_ctz(bits);
            return text.data + (at < text.length ? at : text.length);
        }
    }
    return text_end(text);
}

/* text_equals for padded text, which is quicker if that is short. */
static inline bool scan_equals(struct text a, struct text b)
{
    if (a.length != b.length || a.length > SCAN_WIDTH)
        return text_equals(a, b);
    return !a.length ||
           !(scan_bits(scan_load(a.data) != scan_load(b.data)) & ((1U << a.length) - 1));
}

/* text_common_prefix for padded text, which lets it take a third of the time. */
static inline size_t scan_common_prefix(struct text a, struct text b)
{
    size_t limit = a.length < b.length ? a.length : b.length;

    for (size_t at = 0; at < limit; at += SCAN_WIDTH) {
        unsigned same = scan_bits(scan_load(a.data + at) == scan_load(b.data + at));
        if (same != 0xffff) {
            at += (size_t)__builtin_ctz(~same);
            return at < limit ? at : limit;
        }
    }
    return limit;
}

/* Copies padded text to room that is padded too, and returns the end of the copy. */
static inline char *scan_copy(char *to, struct text from)
{
    enum { STEP = 2 * SCAN_WIDTH };
    size_t at = 0;

    do
        memcpy(to + at, from.data + at, STEP);
    while ((at += STEP) < from.length);
    return to + from.length;
}

/* The functions below need no padding. */

size_t scan_count(struct text text, char byte);

/* The first or last place where `needle`, which is not empty, starts; or null. */
const char *scan_find(struct text haystack, struct text needle);
const char *scan_find_last(struct text haystack, struct text needle);

#endif
