/*
 * Weights summed by thread and stack of places. There are far more such stacks than stacks of
 * names, so a full table is moved to a spool, and a stack may be given back more than once.
 */
#ifndef FOLD_ADDRESSES_PLACE_STACKS_H
#define FOLD_ADDRESSES_PLACE_STACKS_H

#include "common/base/map.h"
#include "common/io/spool.h"
#include "common/number/number.h"

struct stack_thread {
    struct text comm; /* equal ones have one address */
    int32_t pid, tid;
};

struct place_stack {
    struct stack_thread thread;
    const uint32_t *ids;
    size_t depth;
    uint128 weight;
};

/* Zeroed, it is empty. */
struct place_stacks {
    struct map table;
    struct spool spilled;
    struct buffer key;
    uint64_t taken; /* of the spool */
    uint128 *last_taken;
};

void place_stacks_add(struct place_stacks *stacks, const struct place_stack *stack);

/* Gives back one stack after another, each of which lasts until the next. */
bool place_stacks_take(struct place_stacks *stacks, struct place_stack *stack);

/* Frees everything and leaves the stacks ready for use. */
void place_stacks_release(struct place_stacks *stacks);

#endif
