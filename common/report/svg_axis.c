#include "common/report/svg_axis.h"

#include "common/base/memory.h"
#include "common/number/format.h"
#include "common/report/svg.h"
#include "common/report/svg_text.h"

constexpr int TICK_LENGTH = 5;
constexpr int LEAST_TICK_GAP = 40;
constexpr int USUAL_TICK_COUNT = 10;
constexpr int ROUGH_PLACES = 9;

static int128 round_down(int128 value, int128 step)
{
    return value - (value % step + step) % step;
}

static int128 round_up(int128 value, int128 step)
{
    return -round_down(-value, step);
}

static struct text label_of(struct buffer *label, const struct svg_axis *axis, int128 tick)
{
    buffer_set(label, axis->shows_plus && tick > 0 ? TEXT("+") : TEXT(""));
    format_fixed(label, tick, axis->places);
    if (axis->places)
        format_drop_zeros(label);
    buffer_add_string(label, axis->unit);
    return buffer_text(label);
}

/* Whether ticks of the axis's step are few enough, and leave room for their labels. */
static bool has_room(const struct svg_axis *axis)
{
    int128 span = axis->high - axis->low, first = round_up(axis->low, axis->step);
    double length = MAX(axis->end - axis->start, axis->start - axis->end), gap = LEAST_TICK_GAP;
    const int128 samples[] = {first, first + axis->step, round_down(axis->high, axis->step)};
    struct buffer label = {};

    for (size_t i = 0; i < COUNT_OF(samples) && axis->start < axis->end; i++) {
        double width = svg_text_width(label_of(&label, axis, samples[i])) + 2 * SVG_MARGIN;
        gap = MAX(gap, width);
    }
    buffer_release(&label);
    return axis->step >= span || (axis->step * USUAL_TICK_COUNT >= span &&
                                  length * (double)axis->step / (double)span >= gap);
}

struct svg_axis svg_axis_exact(int128 low, int128 high, unsigned places, double start, double end)
{
    static const int factors[] = {1, 2, 5};
    struct svg_axis axis = {low, high, 1, places, start, end, .unit = ""};

    for (int128 power = 1;; power *= 10) {
        for (size_t i = 0; i < COUNT_OF(factors); i++) {
            axis.step = power * factors[i];
            if (has_room(&axis))
                return axis;
        }
    }
}

static int128 to_units(double value, unsigned places)
{
    double units = MAX(MIN(value, 1e18), -1e18) * (double)POWERS_OF_TEN[places];
    return (int128)(units < 0 ? units - 0.5 : units + 0.5);
}

struct svg_axis svg_axis_around(double low, double high, double start, double end)
{
    int128 first = to_units(low, ROUGH_PLACES), last = to_units(high, ROUGH_PLACES);
    int128 padding = first < last ? 0 : POWERS_OF_TEN[ROUGH_PLACES];
    struct svg_axis axis =
        svg_axis_exact(first - padding, last + padding, ROUGH_PLACES, start, end);

    axis.low = round_down(axis.low, axis.step);
    axis.high = round_up(axis.high, axis.step);
    return axis;
}

double svg_axis_exact_pixel(const struct svg_axis *axis, int128 value)
{
    int128 offset = MAX(MIN(value, axis->high), axis->low) - axis->low;
    return axis->start +
           (axis->end - axis->start) * (double)offset / (double)(axis->high - axis->low);
}

double svg_axis_pixel(const struct svg_axis *axis, double value)
{
    return svg_axis_exact_pixel(axis, to_units(value, axis->places));
}

void svg_axis_draw_below(struct buffer *out, const struct svg_axis *axis, double y, double grid_top,
                         struct text caption)
{
    struct buffer label = {};

    for (int128 tick = round_up(axis->low, axis->step); tick <= axis->high; tick += axis->step) {
        double x = svg_axis_exact_pixel(axis, tick);
        if (grid_top < y)
            svg_add_line(out, x, y, x, grid_top, SVG_GRID_INK, "");
        svg_add_line(out, x, y, x, y + TICK_LENGTH, SVG_INK, "");
        /* A long label at the very end would run off the picture. */
        if (x + svg_text_width(label_of(&label, axis, tick)) / 2 <= axis->end + 2 * SVG_MARGIN)
            svg_add_text(out, x, y + 18, SVG_CENTRED, buffer_text(&label));
    }
    svg_add_line(out, axis->start, y, axis->end, y, SVG_INK, "");
    svg_add_text(out, (axis->start + axis->end) / 2, y + SVG_AXIS_HEIGHT - 4, SVG_CENTRED, caption);
    buffer_release(&label);
}

void svg_axis_draw_left(struct buffer *out, const struct svg_axis *axis, double x,
                        double grid_right, struct text caption)
{
    struct buffer label = {};

    for (int128 tick = round_up(axis->low, axis->step); tick <= axis->high; tick += axis->step) {
        double y = svg_axis_exact_pixel(axis, tick);
        svg_add_line(out, x, y, grid_right, y, SVG_GRID_INK, "");
        svg_add_line(out, x - TICK_LENGTH, y, x, y, SVG_INK, "");
        svg_add_text(out, x - TICK_LENGTH - 3, y + 4, SVG_RIGHT, label_of(&label, axis, tick));
    }
    svg_add_line(out, x, axis->start, x, axis->end, SVG_INK, "");
    svg_add_text(out, -(axis->start + axis->end) / 2, SVG_MARGIN + 4,
                 SVG_CENTRED " transform=\"rotate(-90)\"", caption);
    buffer_release(&label);
}
