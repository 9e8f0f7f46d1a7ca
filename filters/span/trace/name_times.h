/* Sums the time and the self time of spans by name, and keeps their lengths. */
#ifndef SPAN_TRACE_NAME_TIMES_H
#define SPAN_TRACE_NAME_TIMES_H

#include "filters/span/trace/trace_reader.h"

struct name_time {
    int128 time;      /* how long the name was on a stack, plus its async spans */
    int128 self_time; /* how long it was the last on a stack */
    struct text name;
    uint64_t span_count, only_length; /* with --arg, most names have one span */
    ARRAY(uint64_t) lengths;          /* of all its spans, once it has two */
    trace_time counted_until;         /* how far `time` has got on the thread at hand */
};

struct name_times {
    ARRAY(struct name_time) by_id; /* a name whose events found no partner has no spans */

    const struct trace_reader *reader;
    ARRAY(const struct span *) open; /* by start; any but the last may have ended */
    trace_time now;                  /* all self time before it is accounted for */
};

/* Returns the sink for `reader`, which names the spans. */
struct span_sink name_times_init(struct name_times *times, const struct trace_reader *reader);

/* The lengths of a name's spans, shortest first. */
const uint64_t *name_time_sort_lengths(struct name_time *name);

void name_times_release(struct name_times *times);

#endif
