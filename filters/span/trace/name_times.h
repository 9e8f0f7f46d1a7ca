/* Sums the time and the self time of spans by name, and keeps their lengths. */
#ifndef SPAN_TRACE_NAME_TIMES_H
#define SPAN_TRACE_NAME_TIMES_H

#include "filters/span/trace/trace_reader.h"

struct name_time {
    int128 time;      /* for which threads had the name on their stack, plus that of async spans */
    int128 self_time; /* for which it was the last there */
    ARRAY(uint64_t) lengths;
    trace_time counted_until; /* how far `time` has got on the thread at hand */
};

struct name_times {
    ARRAY(struct name_time) by_id; /* a name whose events found no partner has no lengths */

    const struct trace_reader *reader;
    ARRAY(const struct span *) open; /* by start; any but the last may have ended */
    trace_time now;                  /* all self time before it is accounted for */
};

/* Returns the sink for `reader`, which names the spans. */
struct span_sink name_times_init(struct name_times *times, const struct trace_reader *reader);

void name_times_release(struct name_times *times);

#endif
