/* Counts what the stacks lack, and then says so, each kind in one line with its cure. */
#ifndef FOLD_ADDRESSES_SHORTFALLS_H
#define FOLD_ADDRESSES_SHORTFALLS_H

#include "common/number/number.h"
#include "filters/fold/addresses/call_chain.h"
#include "filters/fold/addresses/place_names.h"
#include "filters/fold/addresses/place_stacks.h"

/* Zeroed, nothing is amiss. */
struct shortfalls {
    uint64_t recorded_count, lost_count; /* of all events */

    /* The rest is of the samples that are folded. */
    uint64_t sample_count, truncated_counts[TRUNCATION_COUNT];
    uint128 weight;
    uint64_t stack_count;
    struct map gaps; /* of the files that leave frames without a name */
};

static inline void shortfalls_add_sample(struct shortfalls *shortfalls, enum truncation truncation)
{
    shortfalls->sample_count++;
    shortfalls->truncated_counts[truncation]++;
}

/* The stack's ids are indexes in the list of names. */
void shortfalls_add_stack(struct shortfalls *shortfalls, const struct place_names *names,
                          const struct place_stack *stack);

/* Forgets the samples and stacks, for when another event is chosen. */
void shortfalls_forget_samples(struct shortfalls *shortfalls);

/* Warns, and frees. */
void shortfalls_finish(struct shortfalls *shortfalls);

#endif
