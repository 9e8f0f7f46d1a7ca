#include "filters/rec/chart/gantt_row.h"

#include "common/number/format.h"

/* Lines between tasks that are nearer than this part of the chart would bleach the row. */
enum { MOST_LINES_IN_A_ROW = 160 };

/* The outline of a path that is drawn from left to right. */
struct skyline {
    struct buffer *out;
    size_t x;
    int height;
};

static void add_command(struct buffer *out, char command, int64_t number)
{
    buffer_add_byte(out, command);
    format_signed(out, number);
}

static void skyline_step(struct skyline *skyline, size_t x, int height)
{
    if (height == skyline->height)
        return;
    if (skyline->height) {
        add_command(skyline->out, 'h', (int64_t)(x - skyline->x));
    } else {
        add_command(skyline->out, 'M', (int64_t)x);
        add_command(skyline->out, ' ', 0);
    }
    add_command(skyline->out, 'V', height);
    *skyline = (struct skyline){skyline->out, x, height};
}

static int level_of(const struct bins *bins, uint64_t time)
{
    return (int)(((uint128)time * 2 * ROW_LEVELS >> bins->shift) + 1) / 2;
}

/*
 * An entry is drawn from the floor up to its top, and the entries below it over that. `tops` has
 * each bin's time up to and with this entry, and is lowered for the next.
 */
static void add_layer(struct buffer *out, const struct bins *bins, const struct chart_row *row,
                      const struct legend *legend, size_t entry, uint64_t *tops)
{
    const struct strip *strips[ACTIVITY_COUNT];
    struct skyline skyline = {out};
    size_t strip_count = 0, before = out->length;

    for (size_t activity = 0; activity < ACTIVITY_COUNT; activity++)
        if (row->times[activity].bins && legend->entry_of[activity] == entry)
            strips[strip_count++] = &row->times[activity];
    buffer_printf(out, "<path fill=\"%s\" d=\"", legend->entries[entry].colour);
    size_t empty = out->length;
    for (size_t x = 0; x < bins_count(bins) && strip_count; x++) {
        int top = level_of(bins, tops[x]);
        for (size_t i = 0; i < strip_count; i++)
            tops[x] -= bins_at(bins, strips[i], x);
        skyline_step(&skyline, x, top > level_of(bins, tops[x]) ? top : 0);
    }
    skyline_step(&skyline, bins_count(bins), 0);
    if (out->length == empty)
        out->length = before;
    else
        buffer_add(out, TEXT("\"/>\n"));
}

static bool has_start(const struct bins *bins, const struct strip *starts, size_t from, size_t to)
{
    for (size_t x = from; x < MIN(to, bins_count(bins)); x++)
        if (bins_at(bins, starts, x))
            return true;
    return false;
}

static void add_task_lines(struct buffer *out, const struct bins *bins, const struct strip *starts)
{
    size_t reach = bins_count(bins) / MOST_LINES_IN_A_ROW;

    buffer_add(out, TEXT("<path class=\"start\" d=\""));
    for (size_t x = 0; x < bins_count(bins); x++)
        if (bins_at(bins, starts, x) && (!has_start(bins, starts, x - MIN(x, reach), x) ||
                                         !has_start(bins, starts, x + 1, x + 1 + reach)))
            buffer_printf(out, "M%zu.5 0V%d", x, ROW_LEVELS);
    buffer_add(out, TEXT("\"/>\n"));
}

void gantt_add_row(struct buffer *out, const struct bins *bins, const struct chart_row *row,
                   const struct legend *legend)
{
    uint64_t *tops = memory_new(bins_count(bins), sizeof *tops);

    for (size_t activity = 0; activity < ACTIVITY_COUNT; activity++)
        for (size_t x = 0; x < bins_count(bins) && row->times[activity].bins; x++)
            tops[x] += bins_at(bins, &row->times[activity], x);
    for (size_t entry = legend->count; entry-- > 0;)
        add_layer(out, bins, row, legend, entry, tops);
    add_task_lines(out, bins, &row->task_starts);
    free(tops);
}

void gantt_add_veil(struct buffer *out, const struct bins *bins, const struct strip *strip,
                    const char *paint)
{
    struct skyline skyline = {out};

    buffer_printf(out, "<path fill=\"%s\" d=\"", paint);
    for (size_t x = 0; x < bins_count(bins); x++)
        skyline_step(&skyline, x,
                     level_of(bins, bins_at(bins, strip, x)) > ROW_LEVELS / 2 ? ROW_LEVELS : 0);
    skyline_step(&skyline, bins_count(bins), 0);
    buffer_add(out, TEXT("\"/>\n"));
}
