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
    while (sums->by_id.count < sums->frames.names.count) {
        struct text name = sums->frames.names.items[sums->by_id.count];
        *ARRAY_PUSH(&sums->by_id) =
            (struct frame_sum){.is_match = sums->pattern && pattern_match(sums->pattern, name)};
    }
}

static inline void count_once(struct frame_sum *sum, uint64_t stack_number,
                              const struct weights *weights)
{
    if (sum->last_stack != stack_number)
        weights_add(&sum->total, weights);
    sum->last_stack = stack_number;
}

static void add_to_all(struct frame_sums *sums, const struct weights *weights)
{
    const frame_id *ids = sums->frames.ids.items;
    size_t depth = sums->frames.ids.count;

    sums->stack_count++;
    for (size_t i = 0; i < depth; i++)
        count_once(&sums->by_id.items[ids[i]], sums->stack_count, weights);
    weights_add(&sums->by_id.items[ids[depth - 1]].self, weights);
}

static void add_to_neighbours(struct frame_sums *sums, const struct weights *weights)
{
    const frame_id *ids = sums->frames.ids.items;
    size_t depth = sums->frames.ids.count;
    bool has_match = false;

    for (size_t i = 0; i < depth; i++) {
        if (!sums->by_id.items[ids[i]].is_match)
            continue;
        size_t beside = sums->view == VIEW_CALLERS ? i - 1 : i + 1;
        bool is_past_end = beside >= depth; /* at the root, it has wrapped around */
        struct frame_sum *neighbour = &sums->by_id.items[is_past_end ? sums->edge : ids[beside]];
        if (is_past_end || !neighbour->is_match)
            count_once(neighbour, sums->stack_count + 1, weights);
        has_match = true;
    }
    if (has_match) {
        sums->stack_count++;
        decimal_add(&sums->matched, weights->profile);
    }
}

void frame_sums_add(struct frame_sums *sums, const struct folded_stack *stack)
{
    frame_list_split(&sums->frames, stack->frames);
    add_new_frames(sums);
    (sums->view == VIEW_ALL ? add_to_all : add_to_neighbours)(sums, &stack->weights);
}

void frame_sums_release(struct frame_sums *sums)
{
    pattern_free(sums->pattern);
    frame_list_release(&sums->frames);
    free(sums->by_id.items);
}
