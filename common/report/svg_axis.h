/* A linear axis of an SVG picture, with ticks at 1, 2 or 5 times a power of ten. */
#ifndef COMMON_REPORT_SVG_AXIS_H
#define COMMON_REPORT_SVG_AXIS_H

#include "common/base/buffer.h"
#include "common/number/number.h"

constexpr int SVG_AXIS_HEIGHT = 40; /* of a level axis, with its labels and caption */

/* Values are integers in units of 10^-places, so that labels are exact at any zoom. */
struct svg_axis {
    int128 low, high, step;
    unsigned places;
    double start, end; /* the pixels at which `low` and `high` lie */
    const char *unit;  /* follows each label, as "%"; it starts as "" */
    bool shows_plus;   /* before labels above 0 */
};

/* An axis from just `low` to `high`, which is above it. */
struct svg_axis svg_axis_exact(int128 low, int128 high, unsigned places, double start, double end);

/* An axis that has `low` and `high`, as far as they are within 1e18, and ends at ticks. */
struct svg_axis svg_axis_around(double low, double high, double start, double end);

/* The pixel at which a value lies. One past either end lies at that end. */
double svg_axis_pixel(const struct svg_axis *axis, double value);

/* The same for a value in the axis's own units. */
double svg_axis_exact_pixel(const struct svg_axis *axis, int128 value);

/* Draws a level axis at y, with labels below. Grid lines rise from its ticks to `grid_top`. */
void svg_axis_draw_below(struct buffer *out, const struct svg_axis *axis, double y, double grid_top,
                         struct text caption);

/* Draws an upright axis at x, with labels to its left and the caption at the picture's margin. */
void svg_axis_draw_left(struct buffer *out, const struct svg_axis *axis, double x,
                        double grid_right, struct text caption);

#endif
