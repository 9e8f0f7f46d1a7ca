/* Packs an event's position in its file and its name into one word, which sorts by position. */
#ifndef SPAN_TRACE_SPAN_MARK_H
#define SPAN_TRACE_SPAN_MARK_H

#include "filters/span/trace/trace_event.h"

/* Names are numbered from 0, in the order that they first come. */
typedef uint32_t name_id;

/* Stands for the name in the mark of an event that ends a span. */
#define SPAN_ENDS UINT32_MAX

enum { POSITION_LIMIT = INT32_MAX };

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

#endif
