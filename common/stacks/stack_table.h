/* Sums weights by stack, and prints them as folded stacks. A table starts zeroed. */
#ifndef COMMON_STACKS_STACK_TABLE_H
#define COMMON_STACKS_STACK_TABLE_H

#include "common/base/map.h"
#include "common/base/memory.h"
#include "common/stacks/comparison.h"
#include "common/stacks/folded_writer.h"

struct stack_table {
    struct map names, stacks;
    struct buffer name;
    bool has_base; /* each stack has two sums, as in differential input */

    /* While most stacks are new, stack_table_add lists them, which is cheaper than the map. */
    ARRAY(void *) records;
    struct arena record_arena;
    struct map sampled_hashes;
    size_t listed_bytes, distinct_bytes; /* the size of the list, and of its distinct stacks */
};

/* Turns each ';' into ':', so that the name reads as one frame. */
void stack_table_escape_name(struct buffer *name);

/* The id of a frame's name, escaped in that way. */
frame_id stack_table_intern(struct stack_table *table, struct text name);

/* The same for a name in which every ';' is to stay, since a space follows it. */
frame_id stack_table_intern_as_is(struct stack_table *table, struct text name);

/* The sum for a stack, for the caller to add to. It has at least one frame, leaf first. */
struct decimal *stack_table_weight(struct stack_table *table, const frame_id *frames, size_t depth);

/*
 * Adds the weights of a stack, the base's too if `has_base`, which must be the same in every call.
 * Fill a table either with this function or with stack_table_weight, never with both.
 */
void stack_table_add(struct stack_table *table, const frame_id *frames, size_t depth,
                     const struct weights *weights, bool has_base);

/* Forgets the stacks. The ids of names stay valid. */
void stack_table_clear(struct stack_table *table);

/* Writes "root;...;leaf WEIGHT" lines, sorted bytewise by stack. Call it only once. */
void stack_table_print(struct stack_table *table);

void stack_table_release(struct stack_table *table);

#endif
