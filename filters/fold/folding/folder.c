#include "filters/fold/folding/folder.h"

#include "common/io/output.h"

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

static void build_stack(struct folder *folder, const struct perf_sample *sample)
{
    bool has_root = false;

    folder->stack.count = 0;
    for (size_t i = 0; i < sample->frames.count; i++) {
        struct perf_frame *frame = sample->frames.items[i];
        /* Frames past a root are named too, so that the namer learns which roots exist. */
        if (!frame->memo)
            frame->memo = frame_namer_name(&folder->namer, frame, sample->memos);
        if (has_root)
            continue;
        const struct frame_names *names = frame->memo;
        for (size_t j = 0; j < names->count; j++)
            *ARRAY_PUSH(&folder->stack) = names->ids[j];
        has_root = names->is_root;
    }
    if (!has_root) {
        frame_id thread = frame_namer_name_thread(&folder->namer, sample);
        *ARRAY_PUSH(&folder->stack) = thread;
    }
}

bool folder_add(struct folder *folder, const struct perf_sample *sample, uint128 weight)
{
    build_stack(folder, sample);
    struct decimal *sum =
        stack_table_weight(&folder->table, folder->stack.items, folder->stack.count);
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
