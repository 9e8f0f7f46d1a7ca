#include "common/report/svg_legend.h"

#include "common/report/svg.h"
#include "common/report/svg_text.h"

enum { SWATCH = 12, GAP = 6 };

struct svg_point svg_legend_add_label(struct svg_legend *legend, double sample_width,
                                      struct text label)
{
    double width = sample_width + GAP + svg_text_width(label);

    if (legend->x > legend->left && legend->x + width > legend->right) {
        legend->x = legend->left;
        legend->top += SVG_LINE_HEIGHT;
    }
    struct svg_point centre = {legend->x + sample_width / 2, legend->top + SWATCH / 2.0};
    double x = legend->x + sample_width + GAP;
    svg_add_cut_text(legend->out, x, centre.y + 4, SVG_LEFT, label, legend->right - x);
    legend->x += width + SVG_MARGIN;
    return centre;
}

void svg_legend_add(struct svg_legend *legend, const char *paint, struct text label)
{
    struct svg_point centre = svg_legend_add_label(legend, SWATCH, label);

    buffer_printf(legend->out,
                  "<rect x=\"%.0f\" y=\"%.0f\" width=\"%d\" height=\"%d\" fill=\"%s\"/>\n",
                  centre.x - SWATCH / 2.0, legend->top, SWATCH, SWATCH, paint);
}

double svg_legend_bottom(const struct svg_legend *legend)
{
    return legend->top + SVG_LINE_HEIGHT + 4;
}
