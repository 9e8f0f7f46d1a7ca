/* What start_profiling and stop_profiling do to a rank's lanes. */
#ifndef REC_TRACE_MARKERS_H
#define REC_TRACE_MARKERS_H

#include "common/number/number.h"
#include "filters/rec/trace/lanes.h"

/* A window that the user chose, in place of the trace's own. */
struct cut {
    bool is_chosen;
    int64_t from, to; /* DAWN and NEVER for open ends */
};

/* They start zeroed but for the first two members. */
struct markers {
    struct lanes *lanes;
    struct cut cut;

    bool has_start;
    int64_t latest, off_since; /* the latter is NEVER while recording is on */
    int128 unrecorded;         /* inside the cut, in all ranks */
};

void markers_begin_rank(struct markers *markers);

/* Lanes have been charged up to `settled` at the most. A marker that is too late ends the run. */
void markers_add(struct markers *markers, const struct record *marker, int64_t settled);

void markers_end_rank(struct markers *markers, int64_t time);

#endif
