#include "filters/rec/chart/gantt_row.h"

#include "common/number/format.h"
#include "common/number/units.h"
#include "common/report/svg.h"
#include "common/report/svg_text.h"

/* A row is drawn in whole numbers, which are short: x in tenths of a pixel, and y up in levels. */
constexpr int STEPS_PER_PIXEL = 10;
constexpr int LEVELS = 48;

/*
 * Widths in tenths of a pixel. Narrow tasks get no lines between them, which would whiten the row.
 */
enum { NARROWEST_SPAN = 30, NARROWEST_PARTED_SPAN = 50, PARTING_WIDTH = 6 };

enum { LONGEST_TIP_NAME = 1000 }; /* pixels */

static int64_t x_of(const struct gantt_canvas *canvas, int64_t time)
{
    double pixel = svg_axis_exact_pixel(canvas->axis, (int128)time - canvas->origin);
    return (int64_t)(pixel * STEPS_PER_PIXEL + 0.5);
}

static int64_t width_of(const struct gantt_canvas *canvas, struct period period)
{
    return x_of(canvas, period_end(period)) - x_of(canvas, period.start);
}

static bool is_wide(const struct gantt_canvas *canvas, const struct chart_span *span)
{
    return chart_span_is_long(&canvas->rank->bins, span->period) &&
           width_of(canvas, span->period) >= NARROWEST_SPAN;
}

/* The outline of a path that is drawn from left to right. */
struct skyline {
    const struct gantt_canvas *canvas;
    int64_t x;
    int height;
};

static void add_command(struct buffer *out, char command, int64_t number)
{
    buffer_add_byte(out, command);
    format_signed(out, number);
}

static void skyline_step(struct skyline *skyline, size_t bin, int height)
{
    const struct gantt_canvas *canvas = skyline->canvas;

    if (height == skyline->height)
        return;
    int64_t x = x_of(canvas, bins_start(&canvas->rank->bins, bin));
    if (skyline->height) {
        add_command(canvas->out, 'h', x - skyline->x);
    } else {
        add_command(canvas->out, 'M', x);
        add_command(canvas->out, ' ', 0);
    }
    add_command(canvas->out, 'V', height);
    *skyline = (struct skyline){canvas, x, height};
}

/* The time in one bin of a row that no wide span covers. */
struct bin_stack {
    uint64_t room, used, of_entry[LEGEND_ROOM];
};

static void take_span(struct bin_stack *stacks, const struct bins *bins, struct period period,
                      size_t entry)
{
    for (size_t bin = bins_index(bins, period.start); period.duration; bin++) {
        int64_t end = MIN(bins_start(bins, bin + 1), period_end(period));
        uint64_t part = (uint64_t)end - (uint64_t)period.start;
        stacks[bin].room -= part;
        stacks[bin].used -= part;
        stacks[bin].of_entry[entry] -= part;
        period = (struct period){end, period.duration - part};
    }
}

static struct bin_stack *make_stacks(const struct gantt_canvas *canvas, const struct chart_row *row)
{
    const struct bins *bins = &canvas->rank->bins;
    const size_t *entry_of = canvas->legend->entry_of;
    struct bin_stack *stacks = memory_new(bins_count(bins), sizeof *stacks);

    for (size_t bin = 0; bin < bins_count(bins); bin++)
        stacks[bin].room = bins_length(bins, bin);
    for (size_t activity = 0; activity < ACTIVITY_COUNT; activity++) {
        for (size_t bin = 0; bin < bins_count(bins) && row->times[activity].bins; bin++) {
            uint64_t time = bins_at(bins, &row->times[activity], bin);
            stacks[bin].used += time;
            stacks[bin].of_entry[entry_of[activity]] += time;
        }
    }
    for (size_t i = 0; i < row->spans.count; i++) {
        const struct chart_span *span = &row->spans.items[i];
        if (is_wide(canvas, span))
            take_span(stacks, bins, span->period, entry_of[span->activity]);
    }
    return stacks;
}

static int top_of(const struct bin_stack *stack)
{
    return (int)((double)stack->used * LEVELS / (double)stack->room + 0.5);
}

/* Takes the top entry off each stack, and draws it from the floor up. Lower ones go over that. */
static void add_layer(const struct gantt_canvas *canvas, struct bin_stack *stacks, size_t entry)
{
    struct buffer *out = canvas->out;
    struct skyline skyline = {canvas};
    size_t count = bins_count(&canvas->rank->bins), before = out->length;

    buffer_printf(out, "<path fill=\"%s\" d=\"", canvas->legend->entries[entry].colour);
    size_t empty = out->length;
    for (size_t bin = 0; bin < count; bin++) {
        struct bin_stack *stack = &stacks[bin];
        int top = stack->of_entry[entry] ? top_of(stack) : 0;
        stack->used -= stack->of_entry[entry];
        skyline_step(&skyline, bin, top && top > top_of(stack) ? top : 0);
    }
    skyline_step(&skyline, count, 0);
    if (out->length == empty)
        out->length = before;
    else
        buffer_add(out, TEXT("\"/>\n"));
}

static void add_span(const struct gantt_canvas *canvas, const struct chart_span *span)
{
    const struct legend *legend = canvas->legend;
    struct buffer tip = {};

    svg_cut_text(&tip, span->name, LONGEST_TIP_NAME);
    buffer_add(&tip, TEXT(": "));
    units_add_time(&tip, (double)span->period.duration);
    buffer_add(&tip, TEXT(" from "));
    format_fixed(&tip, span->period.start, MILLISECOND_PLACES);
    format_drop_zeros(&tip);
    buffer_add(&tip, TEXT(" ms"));
    buffer_printf(canvas->out,
                  "<rect x=\"%" PRId64 "\" width=\"%" PRId64 "\" height=\"%d\" fill=\"%s\">",
                  x_of(canvas, span->period.start), width_of(canvas, span->period), LEVELS,
                  legend->entries[legend->entry_of[span->activity]].colour);
    svg_add_tooltip(canvas->out, buffer_text(&tip));
    buffer_add(canvas->out, TEXT("</rect>\n"));
    buffer_release(&tip);
}

/* Thin white lines at both ends of a task set it off from others of its colour. */
static void add_partings(const struct gantt_canvas *canvas, const struct chart_row *row)
{
    int64_t latest = INT32_MIN;

    buffer_add(canvas->out, TEXT("<path fill=\"" SVG_PAPER "\" shape-rendering=\"auto\" d=\""));
    for (size_t i = 0; i < row->spans.count; i++) {
        const struct chart_span *span = &row->spans.items[i];
        const int64_t ends[] = {span->period.start, period_end(span->period)};
        if (span->activity >= SCHEDULING || !is_wide(canvas, span) ||
            width_of(canvas, span->period) < NARROWEST_PARTED_SPAN)
            continue;
        for (size_t end = 0; end < COUNT_OF(ends); end++) {
            int64_t x = x_of(canvas, ends[end]) - PARTING_WIDTH / 2;
            if (x > latest + PARTING_WIDTH)
                buffer_printf(canvas->out, "M%" PRId64 " 0V%dh%dV0", x, LEVELS, PARTING_WIDTH);
            latest = x;
        }
    }
    buffer_add(canvas->out, TEXT("\"/>\n"));
}

void gantt_add_row(const struct gantt_canvas *canvas, const struct chart_row *row, double top,
                   double height)
{
    struct bin_stack *stacks = make_stacks(canvas, row);

    buffer_printf(canvas->out,
                  "<g transform=\"matrix(%g 0 0 %.6f 0 %.0f)\" shape-rendering=\"crispEdges\">\n",
                  1.0 / STEPS_PER_PIXEL, -height / LEVELS, top + height);
    for (size_t entry = canvas->legend->count; entry-- > 0;)
        add_layer(canvas, stacks, entry);
    for (size_t i = 0; i < row->spans.count; i++)
        if (is_wide(canvas, &row->spans.items[i]))
            add_span(canvas, &row->spans.items[i]);
    add_partings(canvas, row);
    buffer_add(canvas->out, TEXT("</g>\n"));
    free(stacks);
}

static bool is_unrecorded(const struct chart_rank *rank, size_t bin)
{
    return bin < bins_count(&rank->bins) &&
           bins_at(&rank->bins, &rank->unrecorded, bin) > bins_length(&rank->bins, bin) / 2;
}

void gantt_add_unrecorded(const struct gantt_canvas *canvas, const char *paint, double top,
                          double height)
{
    const struct bins *bins = &canvas->rank->bins;

    for (size_t first = 0, end = 0; first < bins_count(bins); first = ++end) {
        while (is_unrecorded(canvas->rank, end))
            end++;
        if (end == first)
            continue;
        double left = (double)x_of(canvas, bins_start(bins, first)) / STEPS_PER_PIXEL;
        double right = (double)x_of(canvas, bins_start(bins, end)) / STEPS_PER_PIXEL;
        buffer_printf(canvas->out, "<path fill=\"%s\" d=\"M%.1f %.0fH%.1fv%.0fH%.1f\"/>\n", paint,
                      left, top, right, height, left);
    }
}
