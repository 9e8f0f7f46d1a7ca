/* Reads traces, and hands their spans on, thread by thread. */
#ifndef SPAN_TRACE_TRACE_READER_H
#define SPAN_TRACE_TRACE_READER_H

#include "common/base/map.h"
#include "common/io/bad_records.h"
#include "filters/span/trace/thread_spans.h"

#define UNNAMED "[unnamed]"

/* The row of a cli_option table. `target` is a const char * that starts as null. */
#define TRACE_ARGUMENT_OPTION(target)                                                              \
    {0, "arg", "add this argument of a trace's events to their names", "KEY", .string = (target)}

struct trace_thread {
    const char *file;
    struct text name; /* its own, else its process's; it may be empty */
    const struct span *spans;
    size_t span_count;
};

/* What is done with the spans. They do not outlast the call. */
struct span_sink {
    void *self;
    void (*add_thread)(void *self, const struct trace_thread *thread);
    void (*add_async)(void *self, name_id name, uint64_t length); /* or null */
};

struct trace_reader {
    ARRAY(struct text) names;         /* by id; padded (scan.h) */
    uint64_t span_count, async_count; /* span_count includes the async spans */

    struct text argument_key;
    struct span_sink sink;
    struct bad_records *bad_records;
    struct map ids_by_name;
    struct buffer key;
    struct loose_ends loose;
    const char *file_without_spans; /* the first file that had events but no span */
};

/* `argument_key` names the argument that is added to the names of spans, or is null. */
void trace_reader_init(struct trace_reader *reader, const char *argument_key, struct span_sink sink,
                       struct bad_records *bad_records);

/* No line of `input` may have been taken. */
void trace_reader_read(struct trace_reader *reader, struct input *input);

/* Call it before any result is printed. Warns of what was amiss, or dies if no span was found. */
void trace_reader_finish(struct trace_reader *reader);

void trace_reader_release(struct trace_reader *reader);

#endif
