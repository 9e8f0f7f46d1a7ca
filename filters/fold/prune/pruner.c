#include "filters/fold/prune/pruner.h"

#include "filters/fold/prune/generics.h"

enum verdict { UNTRIED, MATCHES, DIFFERS };

static const frame_id NO_ID = UINT32_MAX;
static const char *const OPTIONS[STEP_KINDS] = {"--keep", "--drop", "--root",
                                                "--leaf", "--hide", "--strip"};

void pruner_init(struct pruner *pruner, const struct pruning *pruning)
{
    *pruner = (struct pruner){.pruning = pruning};
    for (enum step_kind kind = 0; kind < STEP_KINDS; kind++) {
        for (size_t i = 0; i < pruning->patterns[kind].count; i++) {
            const char *expression = pruning->patterns[kind].items[i];
            struct step step = {kind, expression, pattern_compile(OPTIONS[kind], expression)};
            *ARRAY_PUSH(&pruner->steps) = step;
        }
    }
}

static inline bool matches(const struct pruner *pruner, struct step *step, frame_id id)
{
    char *verdict = &step->verdicts.data[id];

    if (*verdict == UNTRIED) {
        bool is_match = pattern_match(step->pattern, pruner->frames.names.items[id]);
        *verdict = is_match ? MATCHES : DIFFERS;
        step->has_matched |= is_match;
    }
    return *verdict == MATCHES;
}

/* Runs a step that picks stacks or frames. Returns whether the stack stays. */
static bool select_frames(struct pruner *pruner, struct step *step)
{
    frame_id *ids = pruner->stack.items;
    size_t depth = pruner->stack.count, first = 0; /* the first match */

    while (first < depth && !matches(pruner, step, ids[first]))
        first++;
    if (first == depth)
        return step->kind != STEP_KEEP && step->kind != STEP_ROOT;
    if (step->kind == STEP_ROOT) {
        pruner->stack.count = depth - first;
        memmove(ids, ids + first, pruner->stack.count * sizeof *ids);
    } else if (step->kind == STEP_LEAF) {
        pruner->stack.count = first + 1;
    } else if (step->kind == STEP_HIDE) {
        size_t kept = first;
        for (size_t i = first + 1; i < depth; i++) {
            ids[kept] = ids[i];
            kept += !matches(pruner, step, ids[i]);
        }
        pruner->stack.count = kept;
    }
    return step->kind != STEP_DROP;
}

/* Runs the steps that change names, and returns the id of the result among the pruned frames. */
static frame_id rename_frame(struct pruner *pruner, frame_id id)
{
    struct buffer *name = &pruner->name, *changed = &pruner->changed_name;

    buffer_set(name, pruner->frames.names.items[id]);
    if (pruner->pruning->removes_generics && generics_remove(changed, buffer_text(name)))
        buffer_set(name, buffer_text(changed));
    for (size_t i = 0; i < pruner->steps.count; i++) {
        struct step *step = &pruner->steps.items[i];
        if (step->kind != STEP_STRIP || !pattern_remove(step->pattern, buffer_text(name), changed))
            continue;
        step->has_matched = true;
        struct text stripped = text_trim(buffer_text(changed));
        if (stripped.length)
            buffer_set(name, stripped);
    }
    /* A ';' that has lost the space after it would split the name. */
    for (size_t i = 0; i < name->length; i++)
        if (name->data[i] == ';' && frame_ends_at(buffer_text(name), &name->data[i]))
            name->data[i] = ':';
    return stack_table_intern_as_is(&pruner->pruned, buffer_text(name));
}

/* Adds what is left of the stack to the table, which takes its own ids, leaf first. */
static void add_renamed(struct pruner *pruner, const struct weights *weights, bool has_base)
{
    ARRAY_RESERVE(&pruner->renamed, pruner->stack.count + 1);
    frame_id *renamed = pruner->renamed.items, callee = NO_ID;
    bool squashes = pruner->pruning->squashes;
    size_t depth = 0;

    for (size_t i = pruner->stack.count; i--;) {
        frame_id id = pruner->stack.items[i], *new_id = &pruner->new_ids.items[id];
        if (*new_id == NO_ID)
            *new_id = rename_frame(pruner, id);
        if (!squashes || *new_id != callee)
            renamed[depth++] = callee = *new_id;
    }
    if (!depth)
        renamed[depth++] = stack_table_intern(&pruner->pruned, TEXT("[hidden]"));
    stack_table_add(&pruner->pruned, renamed, depth, weights, has_base);
}

static void load_stack(struct pruner *pruner, struct text stack)
{
    const struct frame_list *frames = &pruner->frames;

    frame_list_split(&pruner->frames, stack);
    while (pruner->new_ids.count < frames->names.count) {
        *ARRAY_PUSH(&pruner->new_ids) = NO_ID;
        for (size_t i = 0; i < pruner->steps.count; i++)
            buffer_add_byte(&pruner->steps.items[i].verdicts, UNTRIED);
    }
    ARRAY_RESERVE(&pruner->stack, frames->ids.count);
    pruner->stack.count = frames->ids.count;
    memcpy(pruner->stack.items, frames->ids.items, frames->ids.count * sizeof(frame_id));
}

void pruner_add(struct pruner *pruner, const struct folded_stack *stack, bool has_base)
{
    load_stack(pruner, stack->frames);
    for (size_t i = 0; i < pruner->steps.count && pruner->steps.items[i].kind != STEP_STRIP; i++)
        if (!select_frames(pruner, &pruner->steps.items[i]))
            return;
    add_renamed(pruner, &stack->weights, has_base);
}

void pruner_warn_of_unmatched(const struct pruner *pruner)
{
    for (size_t i = 0; i < pruner->steps.count; i++) {
        const struct step *step = &pruner->steps.items[i];
        if (!step->has_matched)
            diag_warn("%s '%s' matched no frame", OPTIONS[step->kind], step->expression);
    }
}

void pruner_release(struct pruner *pruner)
{
    for (size_t i = 0; i < pruner->steps.count; i++) {
        pattern_free(pruner->steps.items[i].pattern);
        buffer_release(&pruner->steps.items[i].verdicts);
    }
    free(pruner->steps.items);
    free(pruner->stack.items);
    free(pruner->renamed.items);
    free(pruner->new_ids.items);
    stack_table_release(&pruner->pruned);
    frame_list_release(&pruner->frames);
    buffer_release(&pruner->name);
    buffer_release(&pruner->changed_name);
}
