/* Turns the events of one thread, which may come in any order, into spans in stack order. */
#ifndef SPAN_TRACE_THREAD_SPANS_H
#define SPAN_TRACE_THREAD_SPANS_H

#include "filters/span/trace/span_mark.h"

/* Sorted as three words, spans go by start, then the longer first, then the outer first. */
struct span {
    trace_time start;
    uint64_t inverted_end;
    span_mark mark; /* its position is a rank among spans that start and end together */
};

static inline trace_time span_end(const struct span *span)
{
    return ~span->inverted_end;
}

/* A B or an E event, or the b of a header. */
struct edge {
    trace_time time;
    span_mark mark;
};

/* A zeroed thread has no events. */
struct thread_spans {
    ARRAY(struct span) spans;
    ARRAY(struct edge) edges, open_headers;
    size_t begin_count; /* among the edges */
};

/* How many events lacked a partner. */
struct loose_ends {
    uint64_t unended;  /* B events and X events with no dur, which last to their thread's end */
    uint64_t unbegun;  /* E events, which are skipped */
    uint64_t unpaired; /* b and e events, which are skipped */
};

/* Adds an X, a B, an E or a header's event. Returns null, or why it is malformed. */
const char *thread_spans_add(struct thread_spans *thread, const struct trace_event *event,
                             span_mark mark, struct loose_ends *loose);

/* Pairs the edges, and leaves all spans in `spans`, sorted. The caller frees spans.items. */
void thread_spans_finish(struct thread_spans *thread, struct loose_ends *loose);

#endif
