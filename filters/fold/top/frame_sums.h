/* The weight of each frame of a profile: on its own and in all, or beside a frame that matches. */
#ifndef FOLD_TOP_FRAME_SUMS_H
#define FOLD_TOP_FRAME_SUMS_H

#include "common/cli/pattern.h"
#include "common/stacks/folded_reader.h"
#include "common/stacks/frame_list.h"

enum frame_view { VIEW_ALL, VIEW_CALLERS, VIEW_CALLEES };

struct frame_sum {
    struct weights total; /* of the stacks that count for the frame, once each */
    uint64_t last_stack;  /* the number of the last of those, or 0 if there is none */
    bool is_match;
    struct weights self; /* of the stacks that end in it; only in VIEW_ALL */
};

struct frame_sums {
    enum frame_view view;
    struct pattern *pattern; /* NULL in VIEW_ALL */
    struct frame_list frames;
    ARRAY(struct frame_sum) by_id;
    uint64_t stack_count;   /* of those with a match, if there is a pattern */
    struct decimal matched; /* their weight */
    frame_id edge;          /* stands for what lies past the end of a stack: [root] or [self] */
};

/* `pattern` picks the frames whose callers or callees are summed. The sums then own it. */
void frame_sums_init(struct frame_sums *sums, enum frame_view view, struct pattern *pattern);

void frame_sums_add(struct frame_sums *sums, const struct folded_stack *stack);

void frame_sums_release(struct frame_sums *sums);

#endif
