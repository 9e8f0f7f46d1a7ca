/* Sorts stacks of frame ids as their text would sort, and prints them as folded stacks. */
#ifndef COMMON_STACKS_FOLDED_WRITER_H
#define COMMON_STACKS_FOLDED_WRITER_H

#include "common/base/arena.h"
#include "common/number/decimal.h"

/* A stack is a list of these, so that a long name is hashed and stored only once. */
typedef uint32_t frame_id;

struct stack_record;

/* Copies a stack, leaf first, into `arena`, with room for the weights of its line. */
struct stack_record *stack_record_new(struct arena *arena, const frame_id *frames, size_t depth,
                                      size_t weight_count);

/* The weights start as 0. */
struct decimal *stack_record_weights(struct stack_record *record);

struct folded_output {
    const struct text *names; /* by id */
    size_t name_count;
    void **records; /* of struct stack_record; a stack may have several, which are added up */
    size_t record_count;
    size_t weight_count; /* of every record */
};

/* Writes a line "root;...;leaf WEIGHT..." for each stack. The records are then of no more use. */
void folded_writer_print(const struct folded_output *output);

#endif
