/* Sums perf's samples into folded stacks, under the options of stackcollapse and perf-fold. */
#ifndef FOLD_FOLDING_FOLDER_H
#define FOLD_FOLDING_FOLDER_H

#include "filters/fold/folding/event_choice.h"
#include "filters/fold/folding/frame_names.h"

struct folder_options {
    struct naming naming;
    const char *event;
    bool counts_samples;
};

/* The rows of a table of cli_option that fill a zeroed `struct folder_options *`. */
// clang-format off
#define FOLDER_OPTIONS(to)                                                                         \
    {'e', "event-filter", "keep this event, not the first one seen", "EVENT",                      \
     .string = &(to)->event},                                                                      \
    {0, "count", "weigh each sample 1, not by its period", .flag = &(to)->counts_samples},         \
    {0, "pid", "make the root comm-PID", .flag = &(to)->naming.shows_pid},                         \
    {0, "tid", "make the root comm-PID/TID", .flag = &(to)->naming.shows_tid},                     \
    {0, "kernel", "end kernel frames in _[k]", .flag = &(to)->naming.marks_kernel},                \
    {0, "jit", "end JIT frames in _[j]", .flag = &(to)->naming.marks_jit},                         \
    {0, "all", "both --kernel and --jit", .flag = &(to)->naming.marks_all},                        \
    {0, "addrs", "give unknown frames their address", .flag = &(to)->naming.shows_addresses},      \
    {0, "srcline", "append :file:line where it is known", .flag = &(to)->naming.shows_sources},    \
    {0, "skip-after", "drop the callers of this frame; repeatable", "NAME",                        \
     .list = &(to)->naming.roots},                                                                 \
    {0, "raw-symbols", "do not demangle or tidy names", .flag = &(to)->naming.keeps_raw_symbols}
// clang-format on

struct folder {
    struct folder_options *options;
    struct event_choice events;
    struct frame_namer namer;
    struct stack_table table;
    ARRAY(frame_id) stack;
};

void folder_init(struct folder *folder, struct folder_options *options);

/*
 * Call this once for each sample, to learn whether it is to be added. On EVENT_KEPT_INSTEAD the
 * folder forgets all that it has, and a caller that holds samples back must forget those too.
 */
enum event_verdict folder_judge(struct folder *folder, struct text event);

static inline uint64_t folder_weight(const struct folder *folder, const struct perf_sample *sample)
{
    return folder->options->counts_samples ? 1 : sample->weight;
}

/*
 * Adds `weight` to the sample's stack: its folder_weight, or the sum of those of many like it.
 * Returns false if the stack's weight passes 64 bits. The memos of the frames are the folder's.
 */
bool folder_add(struct folder *folder, const struct perf_sample *sample, uint64_t weight);

/* Warns of what was left out, prints the stacks, closes the output and frees, options included. */
void folder_finish(struct folder *folder);

#endif
