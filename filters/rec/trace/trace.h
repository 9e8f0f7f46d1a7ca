/* One pass over a trace, with the result that sorting each rank's records by time would give. */
#ifndef REC_TRACE_TRACE_H
#define REC_TRACE_TRACE_H

#include "common/cli/cli.h"
#include "filters/rec/trace/markers.h"

/* The rows of a cli_option table for a time range. The targets are two strings and a flag. */
#define TIME_RANGE_OPTIONS(from, to, no_windows)                                                   \
    {0, "from", "leave out what comes before this time", "MS", .string = (from)},                  \
        {0, "to", "leave out what comes from this time on", "MS", .string = (to)},                 \
    {                                                                                              \
        0, "no-windows", "take all recorded time, even before profiling starts",                   \
            .flag = (no_windows)                                                                   \
    }

/* The range that those options ask for. A string may be null. Bad usage ends the run. */
struct time_range time_range_parse(const char *from, const char *to, bool no_windows);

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
