#include "filters/fold/unwind/expression.h"

#include <dwarf.h>

enum { STACK_LIMIT = 16 };

static bool get_operand(const Dwarf_Op *operation, const struct frame_state *state, uint64_t cfa,
                        uint64_t *value)
{
    unsigned atom = operation->atom;
    uint64_t base = 0;
    bool is_known = true;

    if (atom >= DW_OP_lit0 && atom <= DW_OP_lit31) {
        *value = atom - DW_OP_lit0;
    } else if (atom >= DW_OP_const1u && atom <= DW_OP_consts) {
        *value = operation->number;
    } else if (atom >= DW_OP_breg0 && atom <= DW_OP_breg31) {
        is_known = frame_state_get(state, atom - DW_OP_breg0, &base);
        *value = base + operation->number;
    } else if (atom == DW_OP_bregx || atom == DW_OP_regx) {
        is_known = frame_state_get(state, operation->number, &base);
        *value = base + (atom == DW_OP_bregx ? operation->number2 : 0);
    } else {
        is_known = atom == DW_OP_call_frame_cfa;
        *value = cfa;
    }
    return is_known;
}

static bool combine(unsigned atom, uint64_t *left, uint64_t right)
{
    switch (atom) {
    case DW_OP_plus:
        *left += right;
        return true;
    case DW_OP_minus:
        *left -= right;
        return true;
    case DW_OP_mul:
        *left *= right;
        return true;
    case DW_OP_and:
        *left &= right;
        return true;
    case DW_OP_shl:
        *left = right < 64 ? *left << right : 0;
        return true;
    case DW_OP_ge:
        *left = (int64_t)*left >= (int64_t)right;
        return true;
    default:
        return false;
    }
}

bool expression_evaluate(const Dwarf_Op *operations, size_t count, struct frame_state *state,
                         uint64_t cfa, uint64_t *result)
{
    uint64_t stack[STACK_LIMIT];
    size_t depth = 0;

    for (const Dwarf_Op *operation = operations; operation < operations + count; operation++) {
        unsigned atom = operation->atom;
        if (depth < STACK_LIMIT && get_operand(operation, state, cfa, &stack[depth]))
            depth++;
        else if (depth && atom == DW_OP_plus_uconst)
            stack[depth - 1] += operation->number;
        else if ((depth && atom == DW_OP_drop) ||
                 (depth > 1 && combine(atom, &stack[depth - 2], stack[depth - 1])))
            depth--;
        else if (!depth || atom != DW_OP_deref ||
                 !frame_state_load(state, stack[depth - 1], &stack[depth - 1]))
            return false;
    }
    *result = depth ? stack[depth - 1] : 0;
    return depth;
}
