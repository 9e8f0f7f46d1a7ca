/*
 * Amounts over time, in memory that does not grow with time: a strip is a ring of bins, all strips
 * share one bin width, and that doubles whenever the times seen no longer fit.
 */
#ifndef REC_CHART_BINS_H
#define REC_CHART_BINS_H

#include <stdbool.h>
#include <stdint.h>

#include "common/base/memory.h"

struct strip {
    uint64_t *bins; /* NULL until something is added */
};

/* They start zeroed. Bin n holds the times t with t >> shift == n. */
struct bins {
    unsigned shift;
    size_t per_strip;
    int64_t first_time, last_time; /* both are covered */
    ARRAY(struct strip *) strips;
};

/* Adds the nanoseconds from `start` on to the bins that they fall in. A strip must not move. */
void bins_add_time(struct bins *bins, struct strip *strip, int64_t start, uint64_t duration);

/* Adds 1 to the bin of `time`. */
void bins_add_mark(struct bins *bins, struct strip *strip, int64_t time);

/* Halves the number of bins. Returns false if they are as few as can be. */
bool bins_coarsen(struct bins *bins);

static inline int64_t bins_first(const struct bins *bins)
{
    return bins->first_time >> bins->shift;
}

/* How many bins are in use. */
static inline size_t bins_count(const struct bins *bins)
{
    return (uint64_t)(bins->last_time >> bins->shift) - (uint64_t)bins_first(bins) + 1;
}

/* The amount in the bin that is `index` after the first. */
static inline uint64_t bins_at(const struct bins *bins, const struct strip *strip, size_t index)
{
    return strip->bins ? strip->bins[((uint64_t)bins_first(bins) + index) & (bins->per_strip - 1)]
                       : 0;
}

void bins_release(struct bins *bins);

#endif
