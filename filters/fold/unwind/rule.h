/* How to get from the frame at one place in the code to the frame of its caller. */
#ifndef FOLD_UNWIND_RULE_H
#define FOLD_UNWIND_RULE_H

#include "filters/fold/unwind/expression.h"
#include "filters/fold/unwind/machine.h"

/* The value of an expression, or with no operations, of a base plus `offset`. */
struct formula {
    const Dwarf_Op *operations;
    uint64_t offset;
    uint32_t operation_count;
    uint16_t number;     /* the register to be restored; for the CFA, the base */
    uint16_t is_address; /* the register was saved at that address */
};

enum rule_kind { RULE_MISSING, RULE_ROOT, RULE_STEP };

/*
 * The CFA is the caller's stack pointer, and the base of the formulas for the registers.
 * Rules are compared as bytes, so neither they nor formulas may have padding.
 */
struct rule {
    enum rule_kind kind;
    uint16_t is_signal_frame; /* the caller was interrupted, and made no call */
    uint16_t return_address;
    struct formula cfa;

    /* Most rules only load registers from the `saved_size` bytes below the CFA. Others have 0. */
    uint64_t saved_size;
    size_t count;
    struct formula registers[];
};

/* Copies what libdw has worked out for a place. Most places share a few rules, kept in the map. */
const struct rule *rule_from_frame(Dwarf_Frame *frame, const struct machine *machine,
                                   struct map *rules);

const struct rule *rule_from_frame_pointer(const struct machine *machine, struct map *rules);

/* Whether the return address is still in the register in which the call left it. */
bool rule_keeps_return_address(const struct rule *rule);

/* Makes the state that of the caller. Returns false if that cannot be found. */
bool rule_apply(const struct rule *rule, const struct machine *machine, struct frame_state *state);

#endif
