#include "filters/span/trace/thread_spans.h"

#include "common/base/word_sort.h"

/* No event has this time, so it stands for the end of a span until its thread's end is known. */
#define UNKNOWN_END 0

/* Of spans that start and end together, the outer is the one that ends later in the file. */
static struct span ended_span(struct edge begin, struct edge end)
{
    return (struct span){begin.time, ~end.time,
                         mark_new(UINT32_MAX - mark_position(end.mark), mark_name(begin.mark))};
}

/*
 * On a tie, a span that never ends is outside one that does, and the earlier in the file is outer.
 */
static struct span unended_span(struct edge begin, struct loose_ends *loose)
{
    loose->unended++;
    return (struct span){begin.time, ~(trace_time)UNKNOWN_END, begin.mark};
}

/* clang gives every header the same id, and writes each pair when the header ends. */
static const char *end_header(struct thread_spans *thread, struct edge end,
                              struct loose_ends *loose)
{
    if (!thread->open_headers.count) {
        loose->unpaired++;
        return nullptr;
    }
    struct edge begin = thread->open_headers.items[--thread->open_headers.count];
    if (end.time < begin.time)
        return "the Source event ends before it begins";
    *ARRAY_PUSH(&thread->spans) = ended_span(begin, end);
    return nullptr;
}

const char *thread_spans_add(struct thread_spans *thread, const struct trace_event *event,
                             span_mark mark, struct loose_ends *loose)
{
    struct edge edge = {event->time, mark};

    if (event->kind == EVENT_COMPLETE) {
        *ARRAY_PUSH(&thread->spans) = event->has_end
                                          ? ended_span(edge, (struct edge){event->end, mark})
                                          : unended_span(edge, loose);
    } else if (event->kind == EVENT_HEADER_BEGIN) {
        *ARRAY_PUSH(&thread->open_headers) = edge;
    } else if (event->kind == EVENT_HEADER_END) {
        return end_header(thread, edge, loose);
    } else {
        *ARRAY_PUSH(&thread->edges) = edge;
        thread->begin_count += event->kind == EVENT_BEGIN;
    }
    return nullptr;
}

static void pair_edges(struct thread_spans *thread, struct loose_ends *loose)
{
    ARRAY(struct edge) ends = {};
    size_t place = thread->spans.count + thread->begin_count;

    WORD_SORT(&thread->edges);
    ARRAY_RESERVE(&thread->spans, place);
    thread->spans.count = place;
    while (thread->edges.count) {
        struct edge edge = POP_AND_SHRINK(&thread->edges);

        if (mark_name(edge.mark) == SPAN_ENDS)
            *ARRAY_PUSH(&ends) = edge;
        else
            thread->spans.items[--place] =
                ends.count ? ended_span(edge, ends.items[--ends.count]) : unended_span(edge, loose);
    }
    loose->unbegun += ends.count;
    free(ends.items);
}

static void end_unended_spans(struct span *spans, size_t count)
{
    trace_time last = UNKNOWN_END;

    for (size_t i = 0; i < count; i++)
        last = MAX(last, MAX(spans[i].start, span_end(&spans[i])));
    for (size_t i = 0; i < count; i++)
        if (span_end(&spans[i]) == UNKNOWN_END)
            spans[i].inverted_end = ~last;
}

void thread_spans_finish(struct thread_spans *thread, struct loose_ends *loose)
{
    pair_edges(thread, loose);
    free(thread->edges.items);
    loose->unpaired += thread->open_headers.count;
    free(thread->open_headers.items);
    if (loose->unended)
        end_unended_spans(thread->spans.items, thread->spans.count);
    WORD_SORT(&thread->spans);
}
