/* Packs an event's position in its file and its name into one word, for pairing and sorting. */
#ifndef SPAN_TRACE_SPAN_MARK_H
#define SPAN_TRACE_SPAN_MARK_H

#include "filters/span/trace/trace_event.h"

/* Names are numbered from 0, in the order that they first come. */
typedef uint32_t name_id;

/* Stands for the name in the mark of an event that ends a span. */
#define SPAN_ENDS UINT32_MAX

enum { POSITION_LIMIT = INT32_MAX };

/* Marks sort by position. */
typedef uint64_t span_mark;

static inline span_mark mark_new(uint32_t position, name_id name)
{
    return (uint64_t)position << 32 | name;
}

static inline uint32_t mark_position(span_mark mark)
{
    return (uint32_t)(mark >> 32);
}

static inline name_id mark_name(span_mark mark)
{
    return (name_id)mark;
}

/*
 * Takes the last item off an ARRAY, which gives its memory back in steps. Starts and ends pair
 * alike in both directions, and going backwards lets their array shrink while that of the result
 * grows.
 */
#define POP_AND_SHRINK(array)                                                                      \
    ((array)->count % (1 << 16) ? (void)0                                                          \
                                : (void)((array)->items = memory_resize(                           \
                                             (array)->items, (array)->capacity = (array)->count,   \
                                             sizeof *(array)->items)),                             \
     (array)->items[--(array)->count])

#endif
