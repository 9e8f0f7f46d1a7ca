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
    struct async_edge *open = edges->items; /* a stack, in the room of edges that are done with */
    size_t open_count = 0, pair_count = 0;

    WORD_SORT(edges);
    for (size_t i = 0; i < edges->count; i++) {
        struct async_edge edge = edges->items[i];

        if (open_count && open[0].track != edge.track)
            open_count = 0;
        if (mark_name(edge.mark) != SPAN_ENDS) {
            open[open_count++] = edge;
        } else if (open_count) {
            struct async_edge begin = open[--open_count];
            pair_count++;
            if (add_span)
                add_span(self, mark_name(begin.mark), edge.time - begin.time);
        }
    }
    free(edges->items);
    return pair_count;
}
