/*
 * A cache of the ids of short names, in front of the map that has them all. It finds a name in one
 * line of memory, and with no branch on the name's length. It starts zeroed.
 */
#ifndef COMMON_STACKS_NAME_CACHE_H
#define COMMON_STACKS_NAME_CACHE_H

#include "common/base/scan.h"
#include "common/stacks/stack_table.h"

enum { NAME_CACHE_LONGEST = 2 * SCAN_WIDTH - (int)sizeof(frame_id) };

union cached_name {
    struct {
        char name[NAME_CACHE_LONGEST]; /* filled up with NULs, which no input has */
        frame_id id;
    };
    scan_vector halves[2];
    uint64_t words[4];
};

struct name_cache {
    union cached_name (*pairs)[2]; /* by hash; the newer name is first */
    size_t pair_count;
    void *memory;
};

/* Makes the cache large enough for so many names, up to a limit. It may forget them all. */
void name_cache_fit(struct name_cache *cache, size_t name_count);

/* The key of a padded name (scan.h) of 1 to NAME_CACHE_LONGEST bytes. */
static inline union cached_name name_cache_key(struct text name)
{
    const scan_vector places = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    signed char length = (signed char)name.length;

    return (union cached_name){
        .halves = {scan_load(name.data) & (places < length),
                   scan_load(name.data + SCAN_WIDTH) & (places + SCAN_WIDTH < length)}};
}

/* The two places where a key may be. The factors are arbitrary odd numbers. */
static inline union cached_name *name_cache_pair(const struct name_cache *cache,
                                                 const union cached_name *key)
{
    uint128 hash =
        (uint128)(key->words[0] + key->words[2] * 0x9e3779b97f4a7c15) * 0xd1342543de82ef95 +
        (uint128)(key->words[1] + key->words[3] * 0xaf251af3b0f025b5) * 0xb564ef22ec7aece5;
    return cache->pairs[(uint64_t)(hash ^ hash >> 64) & (cache->pair_count - 1)];
}

static inline bool name_cache_holds(const union cached_name *place, const union cached_name *key)
{
    uint32_t same = scan_bits(place->halves[0] == key->halves[0]) |
                    scan_bits(place->halves[1] == key->halves[1]) << SCAN_WIDTH;
    return (~same & ((1U << NAME_CACHE_LONGEST) - 1)) == 0;
}

void name_cache_release(struct name_cache *cache);

#endif
