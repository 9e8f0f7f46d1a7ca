#include "common/base/scan.h"

enum { BLOCK = 4 * SCAN_WIDTH };

size_t scan_count(struct text text, char byte)
{
    enum { ROUNDS = 31 }; /* a lane holds up to 127, and a round adds up to 4 */
    const signed char wanted = (signed char)byte;
    size_t count = 0, at = 0;

    while (at + BLOCK <= text.length) {
        scan_vector sums = {};
        for (int round = 0; round < ROUNDS && at + BLOCK <= text.length; round++, at += BLOCK) {
            const char *block = text.data + at;
            sums -= (scan_load(block) == wanted) + (scan_load(block + 16) == wanted) +
                    (scan_load(block + 32) == wanted) + (scan_load(block + 48) == wanted);
        }
        for (int lane = 0; lane < SCAN_WIDTH; lane++)
            count += (size_t)sums[lane];
    }
    for (; at < text.length; at++)
        count += text.data[at] == byte;
    return count;
}

/* The lanes at which both the first and the last byte of `needle` are in place. */
static inline scan_vector ends_match(const char *start, struct text needle)
{
    size_t last = needle.length - 1;
    return (scan_load(start) == (signed char)needle.data[0]) &
           (scan_load(start + last) == (signed char)needle.data[last]);
}

static inline uint64_t block_candidates(const char *block, struct text needle)
{
    scan_vector a = ends_match(block, needle), b = ends_match(block + 16, needle);
    scan_vector c = ends_match(block + 32, needle), d = ends_match(block + 48, needle);
    if (!scan_bits(a | b | c | d))
        return 0;
    return (scan_bits(a) | scan_bits(b) << 16) | (uint64_t)(scan_bits(c) | scan_bits(d) << 16)
                                                     << 32;
}

static inline bool starts_at(const char *place, struct text needle)
{
    return *place == *needle.data && memcmp(place, needle.data, needle.length) == 0;
}

static size_t count_places(struct text haystack, struct text needle)
{
    return haystack.length < needle.length ? 0 : haystack.length - needle.length + 1;
}

const char *scan_find(struct text haystack, struct text needle)
{
    size_t places = count_places(haystack, needle), at = 0;

    for (; at + BLOCK <= places; at += BLOCK) {
        const char *block = haystack.data + at;
        for (uint64_t mask = block_candidates(block, needle); mask; mask &= mask - 1)
            if (starts_at(block + __builtin_ctzll(mask), needle))
                return block + __builtin_ctzll(mask);
    }
    for (; at < places; at++)
        if (starts_at(haystack.data + at, needle))
            return haystack.data + at;
    return nullptr;
}

const char *scan_find_last(struct text haystack, struct text needle)
{
    size_t places = count_places(haystack, needle);

    for (; places >= BLOCK; places -= BLOCK) {
        const char *block = haystack.data + places - BLOCK;
        for (uint64_t mask = block_candidates(block, needle); mask;) {
            int last = 63 - __builtin_clzll(mask);
            if (starts_at(block + last, needle))
                return block + last;
            mask ^= (uint64_t)1 << last;
        }
    }
    while (places--)
        if (starts_at(haystack.data + places, needle))
            return haystack.data + places;
    return nullptr;
}
