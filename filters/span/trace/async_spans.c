#include "filters/span/trace/async_spans.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "common/base/word_sort.h"

/*
 * Most ids come only twice, so a table of them would take five times the memory of the events. Two
 * tracks are confused only if they have one hash of 64 bits and are open at the same time.
 */
void async_edges_add(async_edges *edges, const struct trace_event *event, span_mark mark)
{
    const struct text parts[] = {event->pid, event->category, event->name, event->id_scope,
                                 event->id};
    uint64_t hashes[COUNT_OF(parts)];

    for (size_t i = 0; i < COUNT_OF(parts); i++)
        hashes[i] = XXH3_64bits(parts[i].data, parts[i].length);
    *ARRAY_PUSH(edges) = (struct async_edge){XXH3_64bits(hashes, sizeof hashes), event->time, mark};
}

size_t async_edges_pair(async_edges *edges, void (*add_span)(void *self, name_id, uint64_t length),
                        void *self)
{
    ARRAY(trace_time) ends = {};
    size_t pair_count = 0;

    WORD_SORT(edges);
    for (uint64_t track = 0; edges->count;) {
        struct async_edge edge = POP_AND_SHRINK(edges);

        if (edge.track != track)
            ends.count = 0;
        track = edge.track;
        if (mark_name(edge.mark) == SPAN_ENDS) {
            *ARRAY_PUSH(&ends) = edge.time;
        } else if (ends.count) {
            trace_time end = ends.items[--ends.count];
            pair_count++;
            if (add_span)
                add_span(self, mark_name(edge.mark), end - edge.time);
        }
    }
    free(ends.items);
    free(edges->items);
    return pair_count;
}
