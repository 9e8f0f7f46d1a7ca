/* What a frame of perf's becomes in a folded stack. */
#ifndef FOLD_FOLDING_FRAME_NAMES_H
#define FOLD_FOLDING_FRAME_NAMES_H

#include "common/cli/cli.h"
#include "common/perf/perf_line.h"
#include "common/stacks/stack_table.h"

struct naming {
    bool marks_kernel, marks_jit;
    bool shows_addresses, shows_sources;
    bool keeps_raw_symbols;
    cli_list roots; /* frames whose callers are dropped */
};

/* One name, or more where a Java frame has inlined methods. */
struct frame_names {
    uint32_t count;
    bool is_root;
    frame_id ids[]; /* leaf first */
};

/* It starts zeroed but for the first two members. */
struct frame_namer {
    const struct naming *naming;
    struct stack_table *table;
    struct buffer repaired, name;
    ARRAY(frame_id) ids; /* caller first */
    bool found_root;
};

/* The result lies in `arena`. */
struct frame_names *frame_namer_name(struct frame_namer *namer, const struct perf_frame *frame,
                                     struct arena *arena);

void frame_namer_release(struct frame_namer *namer);

#endif
