/* The legend of an SVG picture: keys that flow from left to right, on as many lines as needed. */
#ifndef COMMON_REPORT_SVG_LEGEND_H
#define COMMON_REPORT_SVG_LEGEND_H

#include "common/base/buffer.h"

struct svg_legend {
    struct buffer *out;
    double left, right;
    double x, top; /* where the next key goes */
};

static inline struct svg_legend svg_legend_new(struct buffer *out, double left, double right,
                                               double top)
{
    return (struct svg_legend){out, left, right, left, top};
}

/* Adds a square filled with `paint`, and its label, which may be any bytes. */
void svg_legend_add(struct svg_legend *legend, const char *paint, struct text label);

/* The same with any `sample`: markup that is drawn around 0,0 and is `sample_width` wide. */
void svg_legend_add_sample(struct svg_legend *legend, struct text sample, double sample_width,
                           struct text label);

/* The y from which the picture can go on below the legend. */
double svg_legend_bottom(const struct svg_legend *legend);

#endif
