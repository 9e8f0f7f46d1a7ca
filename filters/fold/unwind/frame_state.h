/* What is known of one frame while a stack is unwound: its registers, and the copied stack. */
#ifndef FOLD_UNWIND_FRAME_STATE_H
#define FOLD_UNWIND_FRAME_STATE_H

#include "common/base/text.h"

enum { MOST_REGISTERS = 33 };

/* Registers have their DWARF numbers. */
struct frame_state {
    uint64_t registers[MOST_REGISTERS];
    uint64_t known; /* a bit for each register */
    struct text stack;
    uint64_t stack_start;
    bool has_read_past_stack;
};

static inline bool frame_state_get(const struct frame_state *state, uint64_t number,
                                   uint64_t *value)
{
    if (number >= MOST_REGISTERS || !(state->known >> number & 1))
        return false;
    *value = state->registers[number];
    return true;
}

static inline bool frame_state_load(struct frame_state *state, uint64_t address, uint64_t *value)
{
    uint64_t offset = address - state->stack_start;

    if (offset >= state->stack.length || state->stack.length - offset < sizeof *value) {
        state->has_read_past_stack = true;
        return false;
    }
    memcpy(value, state->stack.data + offset, sizeof *value);
    return true;
}

#endif
