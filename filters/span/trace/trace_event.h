/* Parses one event of a trace in the Trace Event format. */
#ifndef SPAN_TRACE_TRACE_EVENT_H
#define SPAN_TRACE_TRACE_EVENT_H

#include "common/parse/json.h"

enum event_kind {
    EVENT_IGNORED,
    EVENT_COMPLETE,     /* X */
    EVENT_BEGIN,        /* B */
    EVENT_END,          /* E */
    EVENT_HEADER_BEGIN, /* b of the category Source, which is how clang 19 writes a header */
    EVENT_HEADER_END,
    EVENT_ASYNC_BEGIN, /* any other b */
    EVENT_ASYNC_END,
    EVENT_THREAD_NAME, /* M */
    EVENT_PROCESS_NAME,
};

/* Nanoseconds plus 2^63, so that times compare and subtract as unsigned numbers. */
typedef uint64_t trace_time;

/* A text is a string's content, or a number or boolean as written. Anything else is empty. */
struct trace_event {
    enum event_kind kind;
    bool has_end; /* it is complete, and has a dur */
    trace_time time, end;
    struct text name; /* of the span, or the one that a thread or process is given */
    struct text pid, tid, category;
    struct text id, id_scope; /* the value in id2 and its key, or id and nothing */
    struct text argument;     /* the one that the caller asked for */
};

/*
 * Reads the next value as an event, whose texts are the parser's. `argument_key.data` may be null.
 * Returns null, or why the event is malformed. Broken JSON and limits are the parser's problems.
 */
const char *trace_event_read(struct json *json, struct text argument_key,
                             struct trace_event *event);

#endif
