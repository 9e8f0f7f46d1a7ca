#include "filters/fold/top/frame_sums.h"

void frame_sums_init(struct frame_sums *sums, enum frame_view view, struct pattern *pattern)
{
    *sums = (struct frame_sums){.view = view, .pattern = pattern};
    if (view != VIEW_ALL)
        sums->edge =
            frame_list_id(&sums->frames, view == VIEW_CALLERS ? TEXT("[root]") : TEXT("[self]"));
}

static void add_new_frames(struct frame_sums *sums)
{
    while (sums->states.count < sums->frames.names.count) {
        struct text name = sums->frames.names.items[sums->states.count];
        *ARRAY_PUSH(&sums->states) =
            (struct frame_state){.is_match = sums->pattern && pattern_match(sums->pattern, name)};
    }
}

/* Lists the frames that do not match and stand beside one that does. Returns whether any does. */
static bool list_neighbours(struct frame_sums *sums)
{
    const frame_id *ids = sums->frames.ids.items;
    const struct frame_state *states = sums->states.items;
    size_t depth = sums->frames.ids.count;

    sums->counted.count = 0;
    for (size_t i = 0; i < depth; i++) {
        if (!states[ids[i]].is_match)
            continue;
        size_t beside = sums->view == VIEW_CALLERS ? i - 1 : i + 1;
        if (beside >= depth) /* at the root, it has wrapped around */
            *ARRAY_PUSH(&sums->counted) = sums->edge;
        else if (!states[ids[beside]].is_match)
            *ARRAY_PUSH(&sums->counted) = ids[beside];
    }
    return sums->counted.count > 0;
}

/* Adds to the total of each frame in `ids`, once however often it is there. */
static void add_to_totals(struct frame_sums *sums, const struct weights *weights,
                          const frame_id *ids, size_t count)
{
    ARRAY_RESERVE(&sums->counted, count);
    frame_id *distinct = sums->counted.items;
    struct frame_state *states = sums->states.items;
    uint64_t stack_number = ++sums->stack_count;
    size_t distinct_count = 0;

    for (size_t i = 0; i < count; i++) {
        frame_id id = distinct[distinct_count] = ids[i];
        distinct_count += states[id].last_stack != stack_number;
        states[id].last_stack = stack_number;
    }
    weight_sums_add(&sums->total, weights, distinct, distinct_count, sums->states.count);
}

void frame_sums_add(struct frame_sums *sums, const struct folded_stack *stack)
{
    const struct frame_list *frames = &sums->frames;

    frame_list_split(&sums->frames, stack->frames);
    add_new_frames(sums);
    if (sums->view == VIEW_ALL) {
        add_to_totals(sums, &stack->weights, frames->ids.items, frames->ids.count);
        weight_sums_add(&sums->self, &stack->weights, &frames->ids.items[frames->ids.count - 1], 1,
                        sums->states.count);
    } else if (list_neighbours(sums)) {
        add_to_totals(sums, &stack->weights, sums->counted.items, sums->counted.count);
        decimal_add(&sums->matched, stack->weights.profile);
    }
}

void frame_sums_release(struct frame_sums *sums)
{
    pattern_free(sums->pattern);
    frame_list_release(&sums->frames);
    free(sums->states.items);
    free(sums->counted.items);
    weight_sums_release(&sums->total);
    weight_sums_release(&sums->self);
}
