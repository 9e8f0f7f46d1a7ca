/* What start_profiling and stop_profiling do to a rank's lanes. */
#ifndef REC_TRACE_MARKERS_H
#define REC_TRACE_MARKERS_H

#include "common/number/number.h"
#include "filters/rec/trace/lanes.h"

/* The time that the user asked for. If one is chosen, it counts even before the first start. */
struct time_range {
    bool is_chosen;
    int64_t from, to; /* DAWN and NEVER for open ends */
};

static inline bool time_range_has_ends(struct time_range range)
{
    return range.from != DAWN || range.to != NEVER;
}

struct markers {
    struct lanes *lanes;
    struct time_range range;

    bool has_start;
    int64_t latest, off_since; /* the latter is NEVER while recording is on */
    int128 unrecorded;         /* inside the range, in all ranks */
};

static inline struct markers markers_new(struct lanes *lanes, struct time_range range)
{
    return (struct markers){.lanes = lanes, .range = range};
}

void markers_begin_rank(struct markers *markers);

/* Applies a marker. One at or before `settled`, up to which lanes are charged, is too late. */
void markers_add(struct markers *markers, const struct record *marker, int64_t settled);

void markers_end_rank(struct markers *markers, int64_t time);

#endif
