/* One pass over a trace, with the result that sorting each rank's records by time would give. */
#ifndef REC_TRACE_TRACE_H
#define REC_TRACE_TRACE_H

#include "common/cli/cli.h"
#include "filters/rec/trace/markers.h"

/* The rows of a cli_option table for a time range. The targets are strings. */
#define TIME_RANGE_OPTIONS(from, to)                                                               \
    {0, "from", "leave out what comes before this time", "MS", .string = (from)},                  \
    {                                                                                              \
        0, "to", "leave out what comes from this time on", "MS", .string = (to)                    \
    }

/* The range that those options ask for. Either may be NULL. It does not return from bad usage. */
struct time_range time_range_parse(const char *from, const char *to, bool is_chosen_anyway);

/* It starts zeroed. */
struct trace {
    struct record_reader reader;
    struct input input;
    struct bad_records bad_records;
};

/* Each operand begins a new rank. Actions last until trace_release. */
void trace_replay(struct trace *trace, const struct cli_arguments *arguments,
                  struct time_range range, const struct lane_observer *observer);

void trace_release(struct trace *trace);

#endif
