/* Weights summed by a place in code. They are added in batches, which hides the wait for memory. */
#ifndef CFG_PROFILE_SUMS_H
#define CFG_PROFILE_SUMS_H

#include "common/base/map.h"
#include "common/number/number.h"

struct sum_key {
    void *code; /* what the offset is in */
    struct event *event;
    uint64_t offset;
};

/* It starts zeroed; release its map. */
struct sums {
    struct map map; /* a uint128 by sum_key, as first seen; up to date after sums_flush */
    struct sum_key keys[MAP_BATCH];
    uint128 weights[MAP_BATCH];
    size_t waiting;
};

void sums_flush(struct sums *sums);

static inline void sums_add(struct sums *sums, struct sum_key key, uint128 weight)
{
    sums->keys[sums->waiting] = key;
    sums->weights[sums->waiting] = weight;
    if (++sums->waiting == MAP_BATCH)
        sums_flush(sums);
}

struct sum_key sums_key_of(const uint128 *sum);

#endif
