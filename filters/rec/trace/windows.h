/* The stretches of time that count. A window holds its start but not its end. */
#ifndef REC_TRACE_WINDOWS_H
#define REC_TRACE_WINDOWS_H

#include "common/base/memory.h"
#include "filters/rec/trace/record.h"

struct window_edge {
    int64_t time;
    uint64_t elapsed; /* inside the windows, before this edge */
};

/* Call windows_clear before use. An edge at an odd index opens a window, and the next closes it. */
struct windows {
    ARRAY(struct window_edge) edges; /* from one at DAWN to one at NEVER */
    size_t latest;                   /* the edge that the last look-up fell after */
};

/* Where a time lies. The difference of two `elapsed` is the time between them that counts. */
struct window_place {
    uint64_t elapsed;
    bool is_inside;
};

/* A stretch of time. */
struct period {
    int64_t start;
    uint64_t duration;
};

static inline int64_t period_end(struct period period)
{
    return (int64_t)((uint64_t)period.start + period.duration);
}

/* Leaves no window. */
void windows_clear(struct windows *windows);

/* Adds a window, unless it would be empty. It must not start before the last one ends. */
void windows_add(struct windows *windows, int64_t from, int64_t to);

/* Takes all time from `time` on out of the windows. */
void windows_end_at(struct windows *windows, int64_t time);

/*
 * Takes the first part of a window from `*time` on, which must exist, and moves `*time` to its end.
 * Time is divided into grains of 2^grain_bits ns. Further windows that end in the grain in which
 * that part starts are taken too, and lengthen it as if no gap were between.
 */
struct period windows_take_period(struct windows *windows, int64_t *time, unsigned grain_bits);

/* The slow part of windows_place, which finds `latest`. */
void windows_seek(struct windows *windows, int64_t time);

/* `time` is before NEVER. */
static inline struct window_place windows_place(struct windows *windows, int64_t time)
{
    const struct window_edge *edge = &windows->edges.items[windows->latest];

    if (time < edge[0].time || time >= edge[1].time) {
        windows_seek(windows, time);
        edge = &windows->edges.items[windows->latest];
    }
    bool is_inside = windows->latest % 2;
    uint64_t since_edge = (uint64_t)time - (uint64_t)edge->time;
    return (struct window_place){edge->elapsed + (is_inside ? since_edge : 0), is_inside};
}

void windows_release(struct windows *windows);

#endif
