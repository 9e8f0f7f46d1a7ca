/*
 * Holds back the samples whose user chain the kernel has deferred. Their chain ends in a mark and
 * a cookie, and the thread's later record with that cookie has the rest.
 */
#ifndef COMMON_PERF_DATA_DEFERRED_CHAINS_H
#define COMMON_PERF_DATA_DEFERRED_CHAINS_H

#include "common/perf/data/sample_record.h"

/* Zeroed, it holds nothing. */
struct deferred_chains {
    struct map by_tid;   /* a buffer of samples, each followed by its chain */
    struct buffer *last; /* the latest of those that deferred_chains_end has got to */
    size_t held_size;

    struct buffer released;
    size_t taken;
    uint64_t cookie;
    struct text user_chain; /* null data if it never came */
};

static inline bool deferred_chains_awaits(const struct recorded_sample *sample)
{
    enum { CONTEXT_DEFERRED = -640 };
    size_t count = sample->chain.length / sizeof(uint64_t);

    return count >= 2 && binary_u64_at(sample->chain, count - 2) == (uint64_t)CONTEXT_DEFERRED;
}

/* Keeps a copy of a sample that awaits its user chain. */
void deferred_chains_hold(struct deferred_chains *chains, const struct recorded_sample *sample,
                          const char *file);

/* Releases a thread's samples. The record of the chain must last until they have been taken. */
void deferred_chains_arrive(struct deferred_chains *chains, int32_t tid, struct binary body);

/* At the end, releases the samples of one more thread. Returns false if no thread is left. */
bool deferred_chains_end(struct deferred_chains *chains);

/* Takes a released sample, if there is one. */
bool deferred_chains_take(struct deferred_chains *chains, struct recorded_sample *sample);

void deferred_chains_release(struct deferred_chains *chains);

#endif
