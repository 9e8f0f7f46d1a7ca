#include "filters/rec/trace/windows.h"

void windows_clear(struct windows *windows)
{
    windows->edges.count = windows->latest = 0;
    *ARRAY_PUSH(&windows->edges) = (struct window_edge){.time = DAWN};
    *ARRAY_PUSH(&windows->edges) = (struct window_edge){.time = NEVER};
}

/* Opens or closes a window, unless it is so already, at a time no earlier than the last edge. */
static void switch_at(struct windows *windows, bool open, int64_t time)
{
    size_t last = windows->edges.count - 1;
    bool is_open = last % 2 == 0;

    if (open == is_open || time == NEVER)
        return;
    windows->edges.items[last] = (struct window_edge){time, windows_place(windows, time).elapsed};
    *ARRAY_PUSH(&windows->edges) = (struct window_edge){.time = NEVER};
}

void windows_add(struct windows *windows, int64_t from, int64_t to)
{
    if (from >= to)
        return;
    switch_at(windows, true, from);
    switch_at(windows, false, to);
}

void windows_end_at(struct windows *windows, int64_t time)
{
    windows_seek(windows, time);
    windows->edges.count = windows->latest + 1;
    *ARRAY_PUSH(&windows->edges) = (struct window_edge){.time = NEVER};
    switch_at(windows, false, time);
}

struct period windows_take_period(struct windows *windows, int64_t *time, unsigned grain_bits)
{
    const struct window_edge *edges = windows->edges.items;
    struct window_place first;
    int64_t start = *time;

    while (!(first = windows_place(windows, start)).is_inside)
        start = edges[windows->latest + 1].time;
    int64_t grain_end = start | (int64_t)((UINT64_C(1) << grain_bits) - 1);
    *time = edges[windows->latest + 1].time;
    if (*time >= grain_end)
        return (struct period){start, (uint64_t)*time - (uint64_t)start};

    windows_seek(windows, grain_end);
    *time = edges[windows->latest].time;
    return (struct period){start, edges[windows->latest].elapsed - first.elapsed};
}

void windows_seek(struct windows *windows, int64_t time)
{
    size_t low = 0, high = windows->edges.count - 1;

    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(windows->edges.items[middle].time <= time ? &low : &high) = middle;
    }
    windows->latest = low;
}

void windows_release(struct windows *windows)
{
    free(windows->edges.items);
}
