/*
 * The runs of one key. Each row of the input is a run, whose value is the row's mean.
 *
 * A key is pooled instead, with each observation taken for a run, if the user says so or if it has
 * several observations and all are in one row. Only the sums of a pooled key are known.
 */
#ifndef COUNTER_STATS_RUNS_H
#define COUNTER_STATS_RUNS_H

#include "common/base/arena.h"
#include "filters/counter/sums/figures.h"

/* All zeros is a key with no runs. */
struct runs {
    scaled *values; /* in any order; a pooled key has none */
    size_t count;
    uint64_t missing;
    struct figures *observations; /* the sums of all, kept once `values` alone cannot give them */
};

/* What the runs of all keys share. It is released with its arena. */
struct run_store {
    bool pools; /* the user wants every key pooled */
    struct arena arena;
};

/* `value` may be VALUE_MISSING. */
void runs_add_value(struct runs *runs, scaled value, struct run_store *store);
void runs_add_row(struct runs *runs, const struct figures *row, struct run_store *store);

static inline bool runs_are_pooled(const struct runs *runs)
{
    return runs->observations && !runs->count;
}

/* Whether a value may be a row's mean that was rounded to 18 places. */
static inline bool runs_are_rounded(const struct runs *runs)
{
    return runs->observations && runs->count;
}

static inline uint64_t runs_observation_count(const struct runs *runs)
{
    return runs->observations ? runs->observations->count : runs->count;
}

static inline bool runs_are_empty(const struct runs *runs)
{
    return !runs->count && !runs->observations;
}

/* Fetches what runs_sum and the like are soon to read. */
INLINE void runs_prefetch(const struct runs *runs)
{
    const char *start = runs->count ? (const void *)runs->values : (const void *)runs->observations;

    for (size_t offset = 0; start && offset < 192; offset += 64)
        __builtin_prefetch(start + offset);
}

/* The sums of the runs, or of a pooled key's observations. */
struct figures runs_sum(const struct runs *runs);

/* Leaves the key with no runs. */
void runs_release(struct runs *runs);

#endif
