#include "filters/rec/chart/bins.h"

/* Merges neighbouring bins in pairs, and leaves each strip with room for `per_strip` bins. */
static void double_width(struct bins *bins, size_t per_strip)
{
    for (size_t i = 0; i < bins->strips.count; i++) {
        struct strip *strip = bins->strips.items[i];
        uint64_t *merged = memory_new(per_strip, sizeof *merged);
        for (size_t index = 0; index < bins_count(bins); index++) {
            int64_t bin = (bins_first(bins) + (int64_t)index) >> 1;
            merged[(uint64_t)bin & (per_strip - 1)] += bins_at(bins, strip, index);
        }
        free(strip->bins);
        strip->bins = merged;
    }
    bins->shift++;
    bins->per_strip = per_strip;
}

/* Half a ring may be one bin short of the merged bins, so the width doubles first if need be. */
bool bins_coarsen(struct bins *bins)
{
    if (bins->per_strip <= FEWEST_BINS)
        return false;
    if (bins_count(bins) == bins->per_strip)
        double_width(bins, bins->per_strip);
    double_width(bins, bins->per_strip / 2);
    return true;
}

static void add_strip(struct bins *bins, struct strip *strip, int64_t time)
{
    if (!bins->strips.count)
        bins->first_time = bins->last_time = time;
    if (bins->strips.count * bins->per_strip >= MOST_BINS_IN_ALL)
        bins_coarsen(bins);
    strip->bins = memory_new(bins->per_strip, sizeof *strip->bins);
    *ARRAY_PUSH(&bins->strips) = strip;
}

static inline void cover(struct bins *bins, struct strip *strip, int64_t first, int64_t last)
{
    if (!strip->bins)
        add_strip(bins, strip, first);
    first = MIN(first, bins->first_time);
    last = MAX(last, bins->last_time);
    while ((uint64_t)(last >> bins->shift) - (uint64_t)(first >> bins->shift) >= bins->per_strip)
        double_width(bins, bins->per_strip);
    bins->first_time = first;
    bins->last_time = last;
}

static inline uint64_t *bin_of(const struct bins *bins, const struct strip *strip, uint64_t time)
{
    return &strip->bins[(uint64_t)((int64_t)time >> bins->shift) & (bins->per_strip - 1)];
}

void bins_add_time(struct bins *bins, struct strip *strip, int64_t start, uint64_t duration)
{
    uint64_t time = (uint64_t)start;

    cover(bins, strip, start, (int64_t)(time + duration - 1));
    for (uint64_t width = UINT64_C(1) << bins->shift; duration;) {
        uint64_t part = MIN(duration, width - (time & (width - 1)));
        *bin_of(bins, strip, time) += part;
        time += part;
        duration -= part;
    }
}

uint64_t bins_sum(const struct bins *bins, const struct strip *strip)
{
    uint64_t sum = 0;

    for (size_t i = 0; i < bins->per_strip && strip->bins; i++)
        sum += strip->bins[i];
    return sum;
}

void bins_release(struct bins *bins)
{
    for (size_t i = 0; i < bins->strips.count; i++)
        free(bins->strips.items[i]->bins);
    free(bins->strips.items);
}
