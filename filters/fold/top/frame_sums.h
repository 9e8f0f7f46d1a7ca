/* The weight of each frame of a profile: on its own and in all, or beside a frame that matches. */
#ifndef FOLD_TOP_FRAME_SUMS_H
#define FOLD_TOP_FRAME_SUMS_H

#include "common/cli/pattern.h"
#include "common/stacks/folded_reader.h"
#include "common/stacks/frame_list.h"
#include "filters/fold/top/weight_sums.h"

enum frame_view { VIEW_ALL, VIEW_CALLERS, VIEW_CALLEES };

struct frame_state {
    uint64_t last_stack; /* the number of the last stack that counted for the frame, or 0 */
    bool is_match;
};

struct frame_sums {
    enum frame_view view;
    struct pattern *pattern; /* null in VIEW_ALL */
    struct frame_list frames;
    ARRAY(struct frame_state) states; /* by id */
    ARRAY(frame_id) counted;          /* the frames that the current stack counts for, once each */
    struct weight_sums total;         /* of the stacks that count for a frame */
    struct weight_sums self;          /* of the stacks that end in it; only in VIEW_ALL */
    uint64_t stack_count;             /* of the stacks that counted for any frame */
    struct decimal matched;           /* the weight of the stacks that have a match */
    frame_id edge; /* stands for what lies past the end of a stack: [root] or [self] */
};

/* `pattern` picks the frames whose callers or callees are summed. The sums then own it. */
void frame_sums_init(struct frame_sums *sums, enum frame_view view, struct pattern *pattern);

void frame_sums_add(struct frame_sums *sums, const struct folded_stack *stack);

void frame_sums_release(struct frame_sums *sums);

#endif
