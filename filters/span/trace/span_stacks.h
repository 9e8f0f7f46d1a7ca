/* Sums the self time of spans by the stack that they are on. */
#ifndef SPAN_TRACE_SPAN_STACKS_H
#define SPAN_TRACE_SPAN_STACKS_H

#include "common/stacks/stack_table.h"
#include "filters/span/trace/trace_reader.h"

struct span_stacks {
    struct stack_table table;

    const struct trace_reader *reader;
    ARRAY(frame_id) frames_by_name;
    struct buffer frame;
    struct open_span *open; /* the thread, and then its open spans by start */
    frame_id *frames;       /* the same from the end backwards, as the table wants the leaf first */
    size_t depth;           /* the index of the last open span */
    trace_time now;         /* all time before it is accounted for */
};

/* Returns the sink for `reader`, which names the spans. */
struct span_sink span_stacks_init(struct span_stacks *stacks, const struct trace_reader *reader);

void span_stacks_release(struct span_stacks *stacks);

#endif
