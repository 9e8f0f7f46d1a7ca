/* Pairs the b and e events of one trace, which may come in any order and on any thread. */
#ifndef SPAN_TRACE_ASYNC_SPANS_H
#define SPAN_TRACE_ASYNC_SPANS_H

#include "filters/span/trace/span_mark.h"

struct async_edge {
    uint64_t track; /* a hash of the pid, category, name and id, which partners share */
    trace_time time;
    span_mark mark;
};

/* A zeroed list has no events. */
typedef ARRAY(struct async_edge) async_edges;

void async_edges_add(async_edges *edges, const struct trace_event *event, span_mark mark);

/* Calls `add_span`, unless it is null, for each pair, and returns how many. Frees the edges. */
size_t async_edges_pair(async_edges *edges, void (*add_span)(void *self, name_id, uint64_t length),
                        void *self);

#endif
