/* Runs the steps of fold-prune on each stack, and sums the stacks that are left. */
#ifndef FOLD_PRUNE_PRUNER_H
#define FOLD_PRUNE_PRUNER_H

#include "common/cli/pattern.h"
#include "common/stacks/folded_reader.h"
#include "common/stacks/frame_list.h"

/* The steps that take a pattern, in the order that they run. */
enum step_kind { STEP_KEEP, STEP_DROP, STEP_ROOT, STEP_LEAF, STEP_HIDE, STEP_STRIP, STEP_KINDS };

struct pruning {
    cli_list patterns[STEP_KINDS];
    bool removes_generics, squashes;
};

struct step {
    enum step_kind kind;
    const char *expression;
    struct pattern *pattern;
    bool has_matched;
    struct buffer verdicts; /* a byte for each frame's id: whether it matches, once that is known */
};

struct pruner {
    struct stack_table pruned;

    const struct pruning *pruning;
    ARRAY(struct step) steps;
    struct frame_list frames;
    ARRAY(frame_id) stack;   /* what is left of the current stack */
    ARRAY(frame_id) renamed; /* the same, as `pruned` takes it */
    ARRAY(frame_id) new_ids; /* each frame's id in `pruned`, once it has one */
    struct buffer name, changed_name;
};

/* `pruning` must outlive the pruner. */
void pruner_init(struct pruner *pruner, const struct pruning *pruning);

void pruner_add(struct pruner *pruner, const struct folded_stack *stack, bool has_base);

/* Warns of each pattern that matched none of the frames that reached its step. */
void pruner_warn_of_unmatched(const struct pruner *pruner);

void pruner_release(struct pruner *pruner);

#endif
