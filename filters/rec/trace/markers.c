#include "filters/rec/trace/markers.h"

void markers_begin_rank(struct markers *markers)
{
    markers->has_start = false;
    markers->latest = DAWN;
    markers->off_since = NEVER;
    /* Until a start turns up, a rank counts from its beginning. */
    windows_clear(&markers->lanes->windows);
    windows_add(&markers->lanes->windows, markers->range.from, markers->range.to);
}

static void report_gap(struct markers *markers, int64_t end)
{
    const struct lane_observer *observer = markers->lanes->observer;
    int64_t from = MAX(markers->off_since, markers->range.from), to = MIN(end, markers->range.to);

    if (from >= to)
        return;
    markers->unrecorded += (int128)to - from;
    if (observer->unrecorded)
        observer->unrecorded(observer->self, (struct period){from, (uint64_t)to - (uint64_t)from});
}

static void start_recording(struct markers *markers, int64_t time)
{
    if (!markers->range.is_chosen && !markers->has_start)
        lanes_forget(markers->lanes);
    else if (markers->off_since != NEVER)
        report_gap(markers, time);
    else
        return;
    lanes_add_start(markers->lanes, time);
    markers->has_start = true;
    markers->off_since = NEVER;
    windows_add(&markers->lanes->windows, MAX(time, markers->range.from), markers->range.to);
}

static void stop_recording(struct markers *markers, const struct record *stop)
{
    markers->off_since = MIN(markers->off_since, stop->time);
    windows_end_at(&markers->lanes->windows, stop->time);
    lanes_add_stop(markers->lanes, stop);
}

void markers_add(struct markers *markers, const struct record *marker, int64_t settled)
{
    if (marker->time < markers->latest || marker->time <= settled) {
        if (markers->range.is_chosen)
            return;
        diag_die_at(markers->lanes->file, marker->line,
                    "%.*s %s; choose the window with --from and --to, or --no-windows",
                    TEXT_SHOWN(marker->action->name),
                    marker->time < markers->latest ? "is earlier than the marker before it"
                                                   : "comes over 65,536 records late");
    }
    markers->latest = marker->time;
    if (marker->action->effect == STARTS_PROFILING)
        start_recording(markers, marker->time);
    else
        stop_recording(markers, marker);
}

void markers_end_rank(struct markers *markers, int64_t time)
{
    if (markers->range.is_chosen)
        report_gap(markers, time);
}
