/*
 * Amounts over time, in memory that does not grow with time: a strip is a ring of bins, all strips
 * share one bin width, and that doubles whenever the times seen no longer fit.
 */
#ifndef REC_CHART_BINS_H
#define REC_CHART_BINS_H

#include <stdint.h>

#include "common/base/memory.h"

struct strip {
    uint64_t *bins; /* null until something is added */
};

enum { FEWEST_BINS = 16, MOST_BINS_IN_ALL = 4 << 20 };

/* Bin n holds the times t with t >> shift == n. */
struct bins {
    unsigned shift;
    size_t per_strip;
    int64_t first_time, last_time; /* the first and last nanosecond that was added */
    ARRAY(struct strip *) strips;
};

/* `per_strip` is a power of two, and at least FEWEST_BINS. */
static inline struct bins bins_new(size_t per_strip)
{
    return (struct bins){.per_strip = per_strip};
}

/* Adds the nanoseconds from `start` on to the bins that they fall in. A strip must not move. */
void bins_add_time(struct bins *bins, struct strip *strip, int64_t start, uint64_t duration);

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

uint64_t bins_sum(const struct bins *bins, const struct strip *strip);

/* The index of the bin that has `time`. */
static inline size_t bins_index(const struct bins *bins, int64_t time)
{
    return (uint64_t)(time >> bins->shift) - (uint64_t)bins_first(bins);
}

/* When the bin at `index`, which may be bins_count, starts. The outer bins stop where the times do.
 */
static inline int64_t bins_start(const struct bins *bins, size_t index)
{
    if (index == 0 || index == bins_count(bins))
        return index ? bins->last_time + 1 : bins->first_time;
    return (int64_t)(((uint64_t)bins_first(bins) + index) << bins->shift);
}

static inline uint64_t bins_length(const struct bins *bins, size_t index)
{
    return (uint64_t)bins_start(bins, index + 1) - (uint64_t)bins_start(bins, index);
}

void bins_release(struct bins *bins);

#endif
