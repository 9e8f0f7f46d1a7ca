/* What a frame of perf's becomes in a folded stack. */
#ifndef FOLD_FOLDING_FRAME_NAMES_H
#define FOLD_FOLDING_FRAME_NAMES_H

#include "common/cli/cli.h"
#include "common/perf/sample.h"
#include "common/stacks/stack_table.h"

/* The options that decide names. */
struct naming {
    bool marks_kernel, marks_jit, marks_all;
    bool shows_pid, shows_tid, shows_addresses, shows_sources;
    bool keeps_raw_symbols;
    cli_list roots; /* frames whose callers are dropped */
};

/* One name, or more where a Java frame has inlined methods. */
struct frame_names {
    const frame_id *ids; /* caller first */
    size_t count;
    bool is_root; /* its callers are to be dropped */
};

struct frame_namer {
    const struct naming *naming;
    struct stack_table *table;
    struct buffer repaired, name;
    ARRAY(frame_id) ids; /* caller first */
    bool found_root;
    bool *matched_roots; /* for each of naming->roots */
    struct named_thread {
        struct buffer comm;
        int64_t pid, tid;
        frame_id id;
    } latest_thread;
};

void frame_namer_init(struct frame_namer *namer, const struct naming *naming,
                      struct stack_table *table);

/* The result lasts until the next call. */
struct frame_names frame_namer_name(struct frame_namer *namer, const struct perf_frame *frame);

/* The frame at the root of a sample's stack: its comm, with the ids that were asked for. */
frame_id frame_namer_name_thread(struct frame_namer *namer, const struct perf_sample *sample);

/* Warns of each root that no frame matched, and frees. */
void frame_namer_finish(struct frame_namer *namer);

#endif
