#include "filters/rec/trace/markers.h"

void markers_begin_rank(struct markers *markers)
{
    struct windows *windows = &markers->lanes->windows;

    markers->has_start = false;
    markers->latest = DAWN;
    markers->off_since = NEVER;
    /* Until a start turns up, a rank counts from its beginning. */
    windows_clear(windows);
    windows_switch(windows, true, markers->range.from);
    windows_switch(windows, false, markers->range.to);
}

static void resume_recording(struct markers *markers, int64_t time)
{
    const struct lane_observer *observer = markers->lanes->observer;
    int64_t from = MAX(markers->off_since, markers->range.from), to = MIN(time, markers->range.to);

    markers->off_since = NEVER;
    if (!markers->range.is_chosen || from >= to)
        return;
    markers->unrecorded += (int128)to - from;
    if (observer->unrecorded)
        observer->unrecorded(observer->self, from, to);
}

static void move_windows(struct markers *markers, bool starts, int64_t time)
{
    if (starts && !markers->has_start) {
        markers->has_start = true;
        lanes_forget(markers->lanes);
    }
    windows_switch(&markers->lanes->windows, starts, time);
}

void markers_add(struct markers *markers, const struct record *marker, int64_t settled)
{
    bool starts = marker->action->effect == STARTS_PROFILING;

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
    if (starts) {
        resume_recording(markers, marker->time);
    } else {
        markers->off_since = MIN(markers->off_since, marker->time);
        lanes_add_stop(markers->lanes, marker);
    }
    if (!markers->range.is_chosen)
        move_windows(markers, starts, marker->time);
}

void markers_end_rank(struct markers *markers, int64_t time)
{
    resume_recording(markers, time);
}
