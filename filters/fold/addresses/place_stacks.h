/*
 * A list of weighted stacks of places, each with its thread.
 *
 * There are far more such stacks than stacks of names, and most come only once. So they are kept
 * in a spool, and only most repeats among the recent ones are summed. Others are given back apart.
 */
#ifndef FOLD_ADDRESSES_PLACE_STACKS_H
#define FOLD_ADDRESSES_PLACE_STACKS_H

#include "common/io/spool.h"

struct stack_thread {
    const char *comm; /* equal ones have one address */
    int32_t pid, tid;
};

struct place_stack {
    struct stack_thread thread;
    const uint32_t *ids;
    size_t depth;
    uint64_t weight;
};

/* Zeroed, it is empty. */
struct place_stacks {
    struct spool older;
    struct buffer recent;
    uint64_t taken; /* bytes, first of `older` and then of `recent` */
};

void place_stacks_add(struct place_stacks *stacks, const struct place_stack *stack);

/* Gives back one stack after another, each of which lasts until the next. Add no more then. */
bool place_stacks_take(struct place_stacks *stacks, struct place_stack *stack);

/* Replaces each id with the one at that index of `new_ids`, which makes many stacks equal. */
void place_stacks_renumber(struct place_stacks *stacks, const uint32_t *new_ids);

/* Frees everything and leaves the stacks ready for use. */
void place_stacks_release(struct place_stacks *stacks);

#endif
