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

/* Leaves no window. */
void windows_clear(struct windows *windows);

/* Opens or closes a window, unless it is so already, at a time no earlier than the last. */
void windows_switch(struct windows *windows, bool open, int64_t time);

/* For windows_place: finds `latest`. */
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
