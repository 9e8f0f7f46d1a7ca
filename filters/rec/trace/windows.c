#include "filters/rec/trace/windows.h"

void windows_clear(struct windows *windows)
{
    windows->edges.count = windows->latest = 0;
    *ARRAY_PUSH(&windows->edges) = (struct window_edge){.time = DAWN};
    *ARRAY_PUSH(&windows->edges) = (struct window_edge){.time = NEVER};
}

void windows_switch(struct windows *windows, bool open, int64_t time)
{
    size_t last = windows->edges.count - 1;
    bool is_open = last % 2 == 0;

    if (open == is_open || time == NEVER)
        return;
    windows->edges.items[last] = (struct window_edge){time, windows_place(windows, time).elapsed};
    *ARRAY_PUSH(&windows->edges) = (struct window_edge){.time = NEVER};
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
