#include "filters/fold/folding/folder.h"

#include "common/io/output.h"

/* The names of a frame, which are worked out once. A Java frame has one for each inlined method. */
struct frame_memo {
    bool is_root;
    uint32_t count;
    frame_id ids[]; /* leaf first */
};

void folder_init(struct folder *folder, struct folder_options *options)
{
    *folder = (struct folder){.options = options, .events = event_choice_new(options->event)};
    frame_namer_init(&folder->namer, &options->naming, &folder->table);
}

enum event_verdict folder_judge(struct folder *folder, struct text event)
{
    enum event_verdict verdict = event_choice_judge(&folder->events, event);

    if (verdict == EVENT_KEPT_INSTEAD)
        stack_table_clear(&folder->table);
    return verdict;
}

static struct frame_memo *make_memo(struct folder *folder, const struct perf_frame *frame,
                                    struct arena *arena)
{
    struct frame_names names = frame_namer_name(&folder->namer, frame);
    struct frame_memo *memo = arena_new(arena, sizeof *memo + names.count * sizeof *memo->ids);

    memo->is_root = names.is_root;
    memo->count = (uint32_t)names.count;
    for (size_t i = 0; i < names.count; i++)
        memo->ids[i] = names.ids[names.count - 1 - i];
    return memo;
}

/* Fills folder->stack, leaf first, and returns its depth. */
static size_t build_stack(struct folder *folder, const struct perf_sample *sample)
{
    size_t depth = 0, frame_count = sample->frames.count;
    bool has_root = false;

    ARRAY_RESERVE(&folder->stack, frame_count + 1);
    for (size_t i = 0; i < frame_count; i++) {
        struct perf_frame *frame = sample->frames.items[i];
        /* Frames past a root are named too, so that the namer learns which roots exist. */
        if (!frame->memo)
            frame->memo = make_memo(folder, frame, sample->memos);
        if (has_root)
            continue;
        const struct frame_memo *memo = frame->memo;
        folder->stack.items[depth++] = memo->ids[0];
        for (size_t j = 1; j < memo->count; j++) {
            ARRAY_RESERVE(&folder->stack, depth + 1 + frame_count);
            folder->stack.items[depth++] = memo->ids[j];
        }
        has_root = memo->is_root;
    }
    if (!has_root)
        folder->stack.items[depth++] = frame_namer_name_thread(&folder->namer, sample);
    return depth;
}

bool folder_add(struct folder *folder, const struct perf_sample *sample, uint64_t weight)
{
    size_t depth = build_stack(folder, sample);
    struct decimal *sum = stack_table_weight(&folder->table, folder->stack.items, depth);

    sum->whole += weight;
    return sum->whole <= UINT64_MAX;
}

void folder_finish(struct folder *folder)
{
    event_choice_finish(&folder->events);
    frame_namer_finish(&folder->namer);
    stack_table_print(&folder->table);
    output_close();
    stack_table_release(&folder->table);
    free(folder->stack.items);
    free(folder->options->naming.roots.items);
}
