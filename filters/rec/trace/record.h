/* The parser of StarPU's trace.rec, which turns its text into records. */
#ifndef REC_TRACE_RECORD_H
#define REC_TRACE_RECORD_H

#include "common/base/map.h"
#include "common/io/bad_records.h"

/* Times are nanoseconds, later than DAWN and earlier than NEVER. The files have milliseconds. */
#define DAWN INT64_MIN
#define NEVER INT64_MAX
enum { MILLISECOND_PLACES = 6, NO_WORKER = -1 };

/* The state of a worker after a stop that came during a task, until it sets another. */
#define UNKNOWN_STATE TEXT("[unknown]")

enum record_kind { SET_STATE, PUSH_STATE, POP_STATE, PROG_EVENT };

/* What a record does to its lane or rank, besides setting, pushing or popping a state. */
enum effect {
    NO_EFFECT,
    STARTS_TASK,
    ENDS_TASK,     /* type Other with no thread, which is how StarPU ends a task */
    REPLACES_TASK, /* type Task with a thread, which is an ordinary base state */
    ENDS_ALL,
    INITIALIZES,
    STARTS_PROFILING,
    STOPS_PROFILING,
};

/* All of a record but its time. Records that differ only in that share one action. */
struct action {
    enum record_kind kind;
    enum effect effect;
    int64_t worker, thread;
    struct text name, type;     /* the type is empty for a state with no category */
    struct lane_source *source; /* for trace.c */
    void *user_data;            /* for the trace's observer */
};

struct record {
    int64_t time;
    struct action *action;
    uint64_t line; /* of its time */
};

struct record_reader {
    struct input *input;
    struct bad_records *bad_records;
    bool names_events; /* if not, only markers keep their names, which saves memory */

    uint64_t cut_line; /* of a good record that ended the input with no newline, or 0 */
    size_t last_places;
    struct map actions, openings;
    struct buffer name, type, key, opening, problem;
};

static inline struct record_reader
record_reader_new(struct input *input, struct bad_records *bad_records, bool names_events)
{
    return (struct record_reader){input, bad_records, names_events};
}

/* Reads `room` good records, or as many as are left. Actions last as long as the reader. */
size_t record_read(struct record_reader *reader, struct record *records, size_t room);

void record_reader_release(struct record_reader *reader);

#endif
