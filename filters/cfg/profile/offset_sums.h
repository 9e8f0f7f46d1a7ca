/* Weights summed by event and offset in code. Adding them in batches hides the wait for memory. */
#ifndef CFG_PROFILE_OFFSET_SUMS_H
#define CFG_PROFILE_OFFSET_SUMS_H

#include "common/base/map.h"
#include "common/number/number.h"

struct offset_key {
    void *code; /* the symbol or file that the offset is in */
    struct profile_event *event;
    uint64_t offset;
};

/* The sums start zeroed, and releasing their map frees them. */
struct offset_sums {
    struct map map; /* a uint128 for each key; up to date only after a flush */
    struct offset_key keys[MAP_BATCH];
    uint128 weights[MAP_BATCH];
    size_t waiting;
};

void offset_sums_flush(struct offset_sums *sums);

static inline void offset_sums_add(struct offset_sums *sums, struct offset_key key, uint128 weight)
{
    sums->keys[sums->waiting] = key;
    sums->weights[sums->waiting] = weight;
    if (++sums->waiting == MAP_BATCH)
        offset_sums_flush(sums);
}

struct offset_key offset_sums_key_of(const uint128 *sum);

#endif
