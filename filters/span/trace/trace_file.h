/* Reads the events of a trace: a JSON array of them, or an object that has one as traceEvents. */
#ifndef SPAN_TRACE_TRACE_FILE_H
#define SPAN_TRACE_TRACE_FILE_H

#include "common/io/bad_records.h"
#include "common/parse/json_document.h"
#include "filters/span/trace/trace_event.h"

struct trace_file {
    struct json_document document;
    struct bad_records *bad_records;
    struct text argument_key;
    bool is_object;             /* the trace is an object, not a bare array */
    bool has_member, has_event; /* a first member or event has been read */
    bool has_found_events, is_in_events;
    uint64_t event_line, event_column; /* where the latest event starts */
};

/* Events will have the argument of that key, unless its `data` is null. */
void trace_file_open(struct trace_file *file, struct input *input, struct text argument_key,
                     struct bad_records *bad_records);

/*
 * Reads the next event that is well formed, which lasts until the next call. Returns false at the
 * end, or at a cut. Broken JSON and text after the trace end the run.
 */
bool trace_file_next(struct trace_file *file, struct trace_event *event);

/* Reports the latest event as malformed. */
void trace_file_reject(struct trace_file *file, const char *problem);

/* Leaves the input open. */
void trace_file_close(struct trace_file *file);

#endif
