#include "filters/counter/stats/report/comparison_plot.h"

#include <math.h>

#include "common/base/escape.h"
#include "common/base/utf8.h"
#include "common/io/output.h"
#include "common/number/format.h"
#include "common/report/elide.h"
#include "common/report/svg.h"
#include "common/report/svg_text.h"
#include "filters/counter/keys/key.h"
#include "filters/counter/stats/report/change_axis.h"

constexpr int NAME_COLUMNS = 60;
constexpr int AXIS_WIDTH = 400;
constexpr int CHANGE_WIDTH = 76;
constexpr int INTERVAL_WIDTH = 140;
constexpr int VERDICT_WIDTH = 56;
constexpr int ROW_HEIGHT = 18;
constexpr int MOST_ROWS_PER_AXIS = 60;
constexpr int GAP = 14;

struct plot {
    const struct comparison *comparison;
    struct digest digest;
    struct text *names;
    struct elision elision;
    struct svg_axis axis;
    struct buffer out, text;
};

/* A printable name such as "threads=4 · sort · time". A unit is shown if nothing else is. */
static void write_name(struct buffer *out, const struct run_table *all, struct text key)
{
    struct buffer label = {};

    for (out->length = 0; key.length;) {
        struct text rest = key, tag, value = key_take_next(&rest, &tag);
        bool is_hidden = text_equals(tag, all->labels.unit->tag) && out->length &&
                         all->compared != all->labels.unit;

        /* A value that is a bare number gets its label's name in front, as in threads=4. */
        if (decimal_is_well_formed(value)) {
            key_describe(&label, text_between(key.data, rest.data));
            value = buffer_text(&label);
        }
        if (!is_hidden) {
            buffer_add_string(out, out->length ? " · " : "");
            escape_terminal(out, value);
        }
        key = rest;
    }
    buffer_release(&label);
}

/* Returns the width of the widest name. */
static double name_rows(struct plot *plot, const struct run_table *all)
{
    size_t count = plot->digest.rows.count;
    double widest = 0;

    plot->names = memory_new(count, sizeof *plot->names);
    plot->elision = elision_new(NAME_COLUMNS);
    for (size_t i = 0; i < count; i++) {
        write_name(&plot->text, all, plot->digest.rows.items[i].own_key);
        plot->names[i] = arena_copy(&plot->digest.keys, buffer_text(&plot->text));
        if (utf8_width(plot->names[i]) > NAME_COLUMNS)
            elision_add(&plot->elision, plot->names[i]);
    }
    elision_solve(&plot->elision);
    for (size_t i = 0; i < count; i++) {
        if (utf8_width(plot->names[i]) > NAME_COLUMNS)
            plot->names[i] = elided_text(elision_add(&plot->elision, plot->names[i]));
        widest = fmax(widest, svg_text_width(plot->names[i]));
    }
    return widest;
}

static void draw_interval(struct plot *plot, const struct finding *finding, double y,
                          const char *ink)
{
    const double ends[] = {finding->low, finding->high};

    if (isnan(finding->low)) {
        /* With enough runs, only a base that may be 0 leaves no interval: any ratio is possible. */
        if (finding->degrees > 0 && !isnan(finding->ratio))
            svg_add_line(&plot->out, plot->axis.start, y, plot->axis.end, y, ink,
                         " stroke-dasharray=\"1 3\"");
        return;
    }
    buffer_printf(
        &plot->out, "<path fill=\"none\" stroke=\"%s\" stroke-width=\"1.5\" d=\"M%.1f %.1fH%.1f",
        ink, change_axis_pixel(&plot->axis, ends[0]), y, change_axis_pixel(&plot->axis, ends[1]));
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        int back = -5 * change_axis_overrun(&plot->axis, ends[i]);
        buffer_printf(&plot->out, "M%.1f %.1fl%d 3.5l%d 3.5",
                      change_axis_pixel(&plot->axis, ends[i]) + back, y - 3.5, -back, back);
    }
    buffer_add_string(&plot->out, "\"/>\n");
}

/* A dot for a pair, a diamond for a geometric mean, and an arrowhead for what is off the axis. */
static void draw_point(struct plot *plot, const struct finding *finding, double y, const char *ink)
{
    double x = change_axis_pixel(&plot->axis, finding->ratio);
    int side = change_axis_overrun(&plot->axis, finding->ratio);

    if (side)
        buffer_printf(&plot->out, "<path d=\"M%.1f %.1fl%d -5v10z\"", x + 3 * side, y, -9 * side);
    else if (!finding->base)
        buffer_printf(&plot->out, "<path d=\"M%.1f %.1fl5.5 -5.5l5.5 5.5l-5.5 5.5z\"", x - 5.5, y);
    else
        buffer_printf(&plot->out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3.5\"", x, y);
    buffer_printf(&plot->out, " fill=\"%s\"/>\n", ink);
}

static void add_change(struct buffer *out, double ratio)
{
    if (fabs(ratio) >= 100) {
        format_significant(out, ratio, 3);
        buffer_add_string(out, "×");
    } else {
        buffer_add_string(out, ratio < 1 ? "-" : "+");
        format_percent(out, fabs(ratio - 1), fabs(ratio) < 10);
    }
}

static void write_figures(struct plot *plot, const struct finding *finding, double y)
{
    struct buffer *text = &plot->text;
    double x = plot->axis.end + CHANGE_WIDTH;

    text->length = 0;
    if (!isnan(finding->ratio))
        add_change(text, finding->ratio);
    svg_add_text(&plot->out, x, y, SVG_RIGHT, buffer_text(text));
    text->length = 0;
    if (isnan(finding->ratio)) {
        buffer_add_string(text, "the base is 0");
    } else if (isnan(finding->low)) {
        buffer_add_string(text, finding->degrees > 0 ? "unbounded" : "only one run");
    } else {
        add_change(text, finding->low);
        buffer_add_string(text, " to ");
        add_change(text, finding->high);
    }
    svg_add_text(&plot->out, x + INTERVAL_WIDTH, y, SVG_RIGHT " fill=\"" SVG_FAINT_INK "\"",
                 buffer_text(text));
}

static const char *ink_of(const struct digest_row *row)
{
    if (row->tone == TONE_NOTABLE)
        return SVG_PALETTE[row->finding->verdict == VERDICT_UNSURE ? SVG_ORANGE : SVG_BLUE];
    if (row->tone)
        return SVG_PALETTE[row->tone == TONE_BAD ? SVG_VERMILION : SVG_GREEN];
    return SVG_FAINT_INK;
}

static void draw_row(struct plot *plot, size_t index, double top)
{
    const struct digest_row *row = &plot->digest.rows.items[index];
    const struct finding *finding = row->finding;
    const char *remark = digest_remark(finding);
    double y = top + ROW_HEIGHT / 2.0, baseline = y + 4;
    double right = plot->axis.end + CHANGE_WIDTH + INTERVAL_WIDTH;

    if (index == plot->digest.first_mean)
        svg_add_line(&plot->out, SVG_MARGIN, top, right + VERDICT_WIDTH, top, SVG_FAINT_INK, "");
    if (finding->worse && index < plot->digest.first_mean) {
        double x = change_axis_pixel(&plot->axis, comparison_limit(plot->comparison, finding));
        svg_add_line(&plot->out, x, top, x, top + ROW_HEIGHT, SVG_PALETTE[SVG_VERMILION],
                     " stroke-dasharray=\"3\"");
    }
    buffer_add_string(&plot->out, "<g>");
    key_describe(&plot->text, row->key);
    svg_add_tooltip(&plot->out, buffer_text(&plot->text));
    svg_add_text(&plot->out, plot->axis.start - GAP, baseline, SVG_RIGHT, plot->names[index]);
    draw_interval(plot, finding, y, ink_of(row));
    if (!isnan(finding->ratio))
        draw_point(plot, finding, y, ink_of(row));
    write_figures(plot, finding, baseline);
    if (remark)
        svg_add_text(&plot->out, right + GAP, baseline, row->tone == TONE_BAD ? SVG_BOLD : "",
                     text_from(remark));
    buffer_add_string(&plot->out, "</g>\n");
}

/* Draws some rows above an axis of their own, and returns the y below that. */
static double draw_block(struct plot *plot, size_t first, size_t count, double top)
{
    double bottom = top + (double)count * ROW_HEIGHT + 4, zero = change_axis_pixel(&plot->axis, 1);

    for (size_t i = 1; i < count; i += 2)
        buffer_printf(&plot->out,
                      "<rect y=\"%.1f\" width=\"100%%\" height=\"%d\" fill=\"#f6f7f8\"/>\n",
                      top + (double)i * ROW_HEIGHT, ROW_HEIGHT);
    svg_axis_draw_below(&plot->out, &plot->axis, bottom, top, TEXT("change of the mean"));
    svg_add_line(&plot->out, zero, top, zero, bottom, SVG_INK, "");
    for (size_t i = 0; i < count; i++)
        draw_row(plot, first + i, top + (double)i * ROW_HEIGHT);
    return bottom + SVG_AXIS_HEIGHT + GAP;
}

void comparison_plot_print(const struct comparison *comparison, const struct run_table *all,
                           const struct findings *findings, const char *title)
{
    struct plot plot = {comparison};

    digest_init(&plot.digest, comparison, all, findings);
    double left = SVG_MARGIN + name_rows(&plot, all) + GAP;
    plot.axis = change_axis_new(comparison, &plot.digest, left, left + AXIS_WIDTH);
    struct text heading = title ? text_from(title) : buffer_text(&plot.digest.heading);
    double width = plot.axis.end + CHANGE_WIDTH + INTERVAL_WIDTH + VERDICT_WIDTH + SVG_MARGIN;
    double y = SVG_MARGIN + SVG_HEADING_HEIGHT;
    size_t count = plot.digest.rows.count;

    svg_add_heading(&plot.out, SVG_MARGIN, SVG_MARGIN, width - 2 * SVG_MARGIN, heading);
    /* A tall picture repeats its axis, so that one is always in sight. */
    for (size_t first = 0, blocks = (count - 1) / MOST_ROWS_PER_AXIS + 1; blocks; blocks--) {
        size_t rows = (count - first) / blocks;
        y = draw_block(&plot, first, rows, y);
        first += rows;
    }
    svg_add_cut_text(&plot.out, width / 2, y + 6, SVG_CENTRED " fill=\"" SVG_FAINT_INK "\"",
                     buffer_text(&plot.digest.footnote), width);
    svg_print((int)width, y + 6 + SVG_MARGIN, heading, buffer_text(&plot.out));

    digest_release(&plot.digest);
    elision_release(&plot.elision);
    buffer_release(&plot.out);
    buffer_release(&plot.text);
    free(plot.names);
}
