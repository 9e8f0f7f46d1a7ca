#include "filters/fold/addresses/call_chain.h"

enum { WORD = sizeof(uint64_t), USUAL_DEPTH_LIMIT = 127 };

void call_chain_init(struct call_chain *chain, struct places *places, struct file_search *search)
{
    *chain = (struct call_chain){.places = places, search};
}

static inline void push(struct call_chain *chain, const struct process *process, uint64_t address,
                        bool is_return)
{
    uint32_t id = places_get(chain->places, process, address, is_return);

    *ARRAY_PUSH(&chain->ids) = id;
}

static const struct process *process_in(const struct call_chain *chain,
                                        const struct recorded_sample *sample, uint64_t context)
{
    static const struct process unknown;

    if (context == PERF_CONTEXT_KERNEL)
        return &chain->places->processes->kernel;
    return context == PERF_CONTEXT_USER ? sample->process : &unknown;
}

static uint64_t context_of(const struct recorded_sample *sample)
{
    if (sample->cpu_mode == PERF_RECORD_MISC_KERNEL)
        return PERF_CONTEXT_KERNEL;
    return sample->cpu_mode == PERF_RECORD_MISC_USER ? PERF_CONTEXT_USER : PERF_CONTEXT_GUEST;
}

static struct rule_source *source_of(struct call_chain *chain, const struct place *place)
{
    if (!place->file->rules)
        place->file->rules = arena_new(&chain->places->arena, sizeof(struct rule_source));
    return place->file->rules;
}

static bool follows_system_call(struct call_chain *chain, const struct process *process,
                                uint64_t pc)
{
    uint32_t id = places_get(chain->places, process, pc, false);
    const struct place *place = &chain->places->by_id.items[id];
    const struct elf_file *code =
        rule_source_code(source_of(chain, place), chain->search, place->file->recorded);

    return code && elf_file_has_system_call_before(code, place->offset);
}

/* Two programs that are linked to a fixed address may both have code at `pc`. */
static bool is_call_of_exec(struct call_chain *chain, const struct process *process, uint64_t pc)
{
    struct processes *processes = chain->places->processes;

    if (!processes_find_map(processes, process->before_exec, pc)->value)
        return false;
    return !processes_find_map(processes, process, pc)->value ||
           (follows_system_call(chain, process->before_exec, pc) &&
            !follows_system_call(chain, process, pc));
}

/*
 * Until exec is done, the user's registers are still those of the old program. Its stack is gone,
 * so the place of that call is the only frame. Returns whether `pc` is that, and was pushed.
 */
static inline bool push_call_of_exec(struct call_chain *chain, const struct process *process,
                                     uint64_t pc)
{
    if (!process->before_exec || !is_call_of_exec(chain, process, pc))
        return false;
    push(chain, process->before_exec, pc, false);
    return true;
}

/*
 * Each context of a chain starts with the very address that was interrupted, and goes on with
 * return addresses. Pushes at most `user_limit` of the user's, and returns how many.
 */
static size_t push_chain(struct call_chain *chain, const struct recorded_sample *sample,
                         struct text addresses, uint64_t context, size_t user_limit)
{
    const struct process *process = process_in(chain, sample, context);
    size_t user_count = 0;
    bool is_return = false;

    for (size_t i = 0; i < addresses.length / WORD; i++) {
        uint64_t address = binary_u64_at(addresses, i);
        if (address >= PERF_CONTEXT_MAX) {
            process = process_in(chain, sample, address);
            is_return = false;
        } else if (!is_return && push_call_of_exec(chain, process, address)) {
            return 1;
        } else if (process != sample->process || user_count < user_limit) {
            user_count += process == sample->process;
            push(chain, process, address, is_return);
            is_return = true;
        }
    }
    return user_count;
}

static const struct rule *rule_at(struct call_chain *chain, uint32_t id)
{
    struct place *place = &chain->places->by_id.items[id];

    if (!place->rule)
        place->rule =
            rule_source_find(source_of(chain, place), chain->search, place->file->recorded,
                             place->offset, chain->machine, &chain->rules);
    return place->rule;
}

static const struct machine *get_machine(struct call_chain *chain,
                                         const struct recorded_sample *sample)
{
    if (!chain->knows_machine)
        chain->machine = machine_of(chain->search->recording, sample->layout);
    chain->knows_machine = true;
    return chain->machine;
}

/* On aarch64 a leaf keeps its return address in a register, which perf records beside the chain. */
static void insert_caller_of_leaf(struct call_chain *chain, const struct recorded_sample *sample,
                                  size_t leaf)
{
    const struct machine *machine = get_machine(chain, sample);
    struct frame_state state;
    uint64_t caller;

    if (!machine || machine->return_address == machine->pc)
        return;
    machine_load_sample(machine, sample, &state);
    if (!frame_state_get(&state, machine->return_address, &caller) ||
        !rule_keeps_return_address(rule_at(chain, chain->ids.items[leaf])))
        return;
    push(chain, sample->process, caller & machine->address_mask, true);
    uint32_t *after = &chain->ids.items[leaf + 1], id = chain->ids.items[chain->ids.count - 1];
    memmove(after + 1, after, (chain->ids.count - leaf - 2) * sizeof *after);
    *after = id;
}

static enum truncation unwind(struct call_chain *chain, const struct recorded_sample *sample)
{
    struct frame_state state;
    bool is_return = false;

    if (!get_machine(chain, sample) || !machine_load_sample(chain->machine, sample, &state))
        return TRUNCATION_OTHER_MACHINE;
    if (push_call_of_exec(chain, sample->process, state.registers[chain->machine->pc]))
        return TRUNCATION_NO_STACK;
    /* All frames but a leaf take room on the stack, so only a loop could have more than this. */
    for (size_t left = sample->stack.length / WORD + 2; left; left--) {
        uint64_t pc = state.registers[chain->machine->pc];
        uint32_t id = places_get(chain->places, sample->process, pc, is_return);
        if (is_return && places_is_nowhere(chain->places, chain->places->latest.file))
            return TRUNCATION_NO_RULE;
        const struct rule *rule = rule_at(chain, id);
        /* A signal handler returns to the first byte of a function that never called it. */
        if (rule->is_signal_frame)
            id = places_get(chain->places, sample->process, pc, false);
        *ARRAY_PUSH(&chain->ids) = id;
        if (rule->kind != RULE_STEP)
            return rule->kind == RULE_ROOT ? TRUNCATION_NONE : TRUNCATION_NO_RULE;
        if (!rule_apply(rule, chain->machine, &state))
            break;
        is_return = !rule->is_signal_frame;
    }
    return state.has_read_past_stack ? TRUNCATION_SHORT_COPY : TRUNCATION_NO_RULE;
}

/* With --call-graph lbr, each branch is a call that has not returned, from the very instruction. */
static void push_branches(struct call_chain *chain, const struct recorded_sample *sample)
{
    enum { BRANCH_WORDS = sizeof(struct perf_branch_entry) / WORD };

    for (size_t i = 0; i < sample->branches.length / WORD; i += BRANCH_WORDS)
        push(chain, sample->process, binary_u64_at(sample->branches, i), false);
}

static enum truncation trace(struct call_chain *chain, const struct recorded_sample *sample)
{
    const struct perf_event_attr *layout = sample->layout;
    bool has_calls =
        sample->branches.length && layout->branch_sample_type & PERF_SAMPLE_BRANCH_CALL_STACK;
    uint64_t context = context_of(sample);
    size_t user_count = push_chain(chain, sample, sample->chain, context, has_calls ? 1 : SIZE_MAX);
    size_t depth_limit = layout->sample_max_stack ? layout->sample_max_stack : USUAL_DEPTH_LIMIT;
    enum truncation truncation = TRUNCATION_NONE;

    /* The kernel stops at its limit without a word. A deferred part has that limit to itself. */
    if (chain->ids.count == depth_limit ||
        (sample->user_chain.length &&
         push_chain(chain, sample, sample->user_chain, PERF_CONTEXT_USER, SIZE_MAX) == depth_limit))
        return TRUNCATION_DEPTH_LIMIT;
    if (!chain->ids.count && context != PERF_CONTEXT_USER)
        push(chain, process_in(chain, sample, context), sample->ip, false);
    if (sample->registers.length && user_count && !has_calls)
        insert_caller_of_leaf(chain, sample, chain->ids.count - user_count);
    else if (sample->registers.length && !has_calls && layout->sample_type & PERF_SAMPLE_STACK_USER)
        truncation = unwind(chain, sample);
    if (truncation && truncation != TRUNCATION_OTHER_MACHINE && !sample->stack.length)
        truncation = TRUNCATION_NO_STACK;
    if (!chain->ids.count)
        push(chain, sample->process, sample->ip, false);
    if (has_calls)
        push_branches(chain, sample);
    return sample->lacks_user_chain ? TRUNCATION_NEVER_CAME : truncation;
}

void call_chain_trace(struct call_chain *chain, const struct recorded_sample *sample)
{
    chain->ids.count = 0;
    if ((chain->truncation = trace(chain, sample)))
        *ARRAY_PUSH(&chain->ids) = PLACE_OF_TRUNCATION;
}

void call_chain_release(struct call_chain *chain)
{
    free(chain->ids.items);
    map_release(&chain->rules);
}
