#include "filters/fold/unwind/rule.h"

#include <dwarf.h>

enum { WORD = sizeof(uint64_t), OPERATION_LIMIT = 64 };

static uint64_t size_of_saved(const struct formula *registers, size_t count)
{
    uint64_t size = 0;

    for (size_t i = 0; i < count; i++) {
        if (registers[i].operations || !registers[i].is_address || -registers[i].offset < WORD)
            return 0;
        size = MAX(size, -registers[i].offset);
    }
    return size;
}

static const struct rule *keep_rule(struct rule head, const struct formula *registers,
                                    struct map *rules)
{
    char bytes[sizeof head + MOST_REGISTERS * sizeof *registers];
    size_t size = sizeof head + head.count * sizeof *registers;

    head.saved_size = size_of_saved(registers, head.count);
    memcpy(mempcpy(bytes, &head, sizeof head), registers, size - sizeof head);
    return memcpy(map_get(rules, (struct text){bytes, size}, size, nullptr), bytes, size);
}

/* An expression that is past the limit is kept as one that fails. */
static struct formula keep_expression(const Dwarf_Op *operations, size_t count, struct arena *arena)
{
    count = count > OPERATION_LIMIT ? 0 : count;
    size_t size = count * sizeof *operations;
    return (struct formula){memcpy(arena_new(arena, size), operations, size), 0, (uint32_t)count};
}

static struct formula register_formula(unsigned number, const Dwarf_Op *operations, size_t count,
                                       struct arena *arena)
{
    bool is_value = operations[count - 1].atom == DW_OP_stack_value;
    struct formula formula = {};

    count -= is_value;
    if (count == 2 && operations[0].atom == DW_OP_call_frame_cfa &&
        operations[1].atom == DW_OP_plus_uconst)
        formula.offset = operations[1].number;
    else
        formula = keep_expression(operations, count, arena);
    formula.number = (uint16_t)number;
    formula.is_address = !is_value && operations->atom != DW_OP_regx;
    return formula;
}

const struct rule *rule_from_frame(Dwarf_Frame *frame, const struct machine *machine,
                                   struct map *rules)
{
    static const struct rule missing = {RULE_MISSING}, root = {RULE_ROOT};
    struct formula registers[MOST_REGISTERS];
    Dwarf_Op room[3], *operations;
    size_t count;
    bool is_signal_frame;
    unsigned return_address = (unsigned)dwarf_frame_info(frame, nullptr, nullptr, &is_signal_frame);
    struct rule rule = {RULE_STEP, is_signal_frame, (uint16_t)return_address};

    if (return_address >= machine->register_count ||
        dwarf_frame_cfa(frame, &operations, &count) != 0 || !count)
        return &missing;
    if (count == 1 && operations->atom == DW_OP_bregx && operations->number < MOST_REGISTERS)
        rule.cfa = (struct formula){nullptr, operations->number2, 0, (uint16_t)operations->number};
    else
        rule.cfa = keep_expression(operations, count, &rules->arena);

    /* libdw calls rbx undefined where nothing is said of it, so undefined counts as unchanged. */
    for (unsigned number = 0; number < machine->register_count; number++) {
        if (dwarf_frame_register(frame, (int)number, room, &operations, &count) != 0)
            return &missing;
        if (!count && operations && number == rule.return_address)
            return &root;
        bool is_cfa = count == 2 && operations[0].atom == DW_OP_call_frame_cfa &&
                      operations[1].atom == DW_OP_stack_value;
        if (count && !(number == machine->sp && is_cfa))
            registers[rule.count++] = register_formula(number, operations, count, &rules->arena);
    }
    return keep_rule(rule, registers, rules);
}

/* On both machines, the frame pointer points at the caller's, and then the return address. */
const struct rule *rule_from_frame_pointer(const struct machine *machine, struct map *rules)
{
    uint16_t frame_pointer = (uint16_t)machine->frame_pointer;
    const struct formula registers[] = {
        {nullptr, (uint64_t)-2 * WORD, 0, frame_pointer, true},
        {nullptr, (uint64_t)-WORD, 0, (uint16_t)machine->return_address, true},
    };
    struct rule rule = {RULE_STEP,
                        false,
                        (uint16_t)machine->return_address,
                        {nullptr, (uint64_t)2 * WORD, 0, frame_pointer},
                        .count = COUNT_OF(registers)};

    return keep_rule(rule, registers, rules);
}

bool rule_keeps_return_address(const struct rule *rule)
{
    for (size_t i = 0; i < rule->count; i++)
        if (rule->registers[i].number == rule->return_address)
            return false;
    return rule->kind == RULE_STEP;
}

static bool find_cfa(const struct formula *formula, struct frame_state *state, uint64_t *cfa)
{
    if (formula->operations)
        return expression_evaluate(formula->operations, formula->operation_count, state, 0, cfa);
    if (!frame_state_get(state, formula->number, cfa))
        return false;
    *cfa += formula->offset;
    return true;
}

static bool restore(const struct formula *formula, struct frame_state *state, uint64_t cfa,
                    uint64_t *value)
{
    *value = cfa + formula->offset;
    if (formula->operations &&
        !expression_evaluate(formula->operations, formula->operation_count, state, cfa, value))
        return false;
    if (!formula->is_address)
        return true;
    /* In an epilogue, a register that lay below the stack pointer has been popped already. */
    if (*value < state->stack_start)
        return frame_state_get(state, formula->number, value);
    return frame_state_load(state, *value, value);
}

/* A formula may read a register that another restores, so all are worked out first. */
static void restore_all(const struct rule *rule, unsigned sp, uint64_t cfa,
                        struct frame_state *state)
{
    uint64_t values[MOST_REGISTERS], known = state->known;

    for (size_t i = 0; i < rule->count; i++) {
        uint64_t bit = UINT64_C(1) << rule->registers[i].number;
        known = restore(&rule->registers[i], state, cfa, &values[i]) ? known | bit : known & ~bit;
    }
    state->registers[sp] = cfa;
    for (size_t i = 0; i < rule->count; i++)
        state->registers[rule->registers[i].number] = values[i];
    state->known = known;
}

/* Does the same at less cost, if the rule only loads registers and the copy has them all. */
static bool load_all(const struct rule *rule, unsigned sp, uint64_t cfa, struct frame_state *state)
{
    uint64_t end = cfa - state->stack_start, known = state->known;

    if (!rule->saved_size || end < rule->saved_size || end > state->stack.length)
        return false;
    state->registers[sp] = cfa;
    for (const struct formula *at = rule->registers; at < rule->registers + rule->count; at++) {
        state->registers[at->number] = binary_u64_at(text_after(state->stack, end + at->offset), 0);
        known |= UINT64_C(1) << at->number;
    }
    state->known = known;
    return true;
}

bool rule_apply(const struct rule *rule, const struct machine *machine, struct frame_state *state)
{
    uint64_t old_pc = state->registers[machine->pc], old_sp = state->registers[machine->sp], cfa,
             pc;

    if (!find_cfa(&rule->cfa, state, &cfa) || (cfa < old_sp && !rule->is_signal_frame))
        return false;
    if (!load_all(rule, machine->sp, cfa, state))
        restore_all(rule, machine->sp, cfa, state);
    if (!frame_state_get(state, rule->return_address, &pc))
        return false;
    state->registers[machine->pc] = pc &= machine->address_mask;
    return pc != old_pc || cfa != old_sp;
}
