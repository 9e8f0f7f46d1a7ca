#include "common/report/svg_legend.h"

#include "common/report/svg.h"
#include "common/report/svg_text.h"

constexpr int SWATCH = 12;
constexpr int GAP = 6;

void svg_legend_add_sample(struct svg_legend *legend, struct text sample, double sample_width,
                           struct text label)
{
    double width = sample_width + GAP + svg_text_width(label);

    if (legend->x > legend->left && legend->x + width > legend->right) {
        legend->x = legend->left;
        legend->top += SVG_LINE_HEIGHT;
    }
    double x = legend->x + sample_width + GAP, middle = legend->top + SWATCH / 2.0;
    buffer_printf(legend->out, "<g transform=\"translate(%.1f %.1f)\">%.*s</g>",
                  legend->x + sample_width / 2, middle, (int)sample.length, sample.data);
    svg_add_cut_text(legend->out, x, middle + 4, SVG_LEFT, label, legend->right - x);
    legend->x += width + SVG_MARGIN;
}

void svg_legend_add(struct svg_legend *legend, const char *paint, struct text label)
{
    struct buffer swatch = {};

    buffer_printf(&swatch, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\"/>",
                  -SWATCH / 2, -SWATCH / 2, SWATCH, SWATCH, paint);
    svg_legend_add_sample(legend, buffer_text(&swatch), SWATCH, label);
    buffer_release(&swatch);
}

double svg_legend_bottom(const struct svg_legend *legend)
{
    return legend->top + SVG_LINE_HEIGHT + 4;
}
