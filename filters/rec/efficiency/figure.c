#include "filters/rec/efficiency/figure.h"

#include <math.h>

#include "common/base/memory.h"
#include "common/base/sort.h"
#include "common/io/diag.h"
#include "common/number/format.h"
#include "common/report/svg.h"
#include "common/report/svg_axis.h"
#include "common/report/svg_legend.h"
#include "common/report/svg_text.h"

constexpr int SERIES_COUNT = PIPELINE + 1;

/* In pixels. */
constexpr int USUAL_WIDTH = 640;
constexpr int PLOT_LEFT = 72;
constexpr int USUAL_GROUP_WIDTH = 110;
constexpr int WIDEST_BAR = 36;
constexpr int SAMPLE_WIDTH = 24;

/* Each line has its own mark, so that the figure also reads when printed in grey. */
static const char *const MARKS[SERIES_COUNT] = {
    [PARALLEL] = "M-3.5 0a3.5 3.5 0 0 0 7 0a3.5 3.5 0 0 0-7 0",
    [TASK] = "M-4.5-4.5h9v9h-9z",
    [RUNTIME] = "M0-5.5l5 9h-10z",
    [SCHEDULING] = "M0 5.5l5-9h-10z",
    [PIPELINE] = "M0-6l5 6l-5 6l-5-6z",
};

struct figure {
    const struct run **runs; /* by their workers for lines, and as given for bars */
    size_t count;
    double right, bottom; /* of the plot */
    struct svg_axis percent;
    struct buffer body, scratch;
};

static const char *colour_of(enum efficiency series)
{
    static const enum svg_colour colours[SERIES_COUNT] = {[TASK] = SVG_BLUE,
                                                          [RUNTIME] = SVG_ORANGE,
                                                          [SCHEDULING] = SVG_GREEN,
                                                          [PIPELINE] = SVG_PURPLE};
    return series == PARALLEL ? SVG_INK : SVG_PALETTE[colours[series]];
}

static double y_of(const struct figure *figure, size_t run, enum efficiency series)
{
    return svg_axis_pixel(&figure->percent, 100 * figure->runs[run]->efficiencies[series]);
}

static void add_value_tip(struct figure *figure, size_t run, enum efficiency series)
{
    buffer_format(&figure->scratch, "%s: %s ", figure->runs[run]->file, EFFICIENCY_NAMES[series]);
    format_percent(&figure->scratch, figure->runs[run]->efficiencies[series], 1);
    svg_add_tooltip(&figure->body, buffer_text(&figure->scratch));
}

/* Opens the path of a series' line. The caller adds the points, and closes it. */
static void open_line(struct buffer *out, enum efficiency series)
{
    buffer_printf(out, "<path fill=\"none\" stroke=\"%s\" stroke-width=\"%s\" d=\"",
                  colour_of(series), series == PARALLEL ? "2.5" : "1.5");
}

/* The factors' marks are hollow, as they often lie on each other. */
static void open_mark(struct buffer *out, enum efficiency series, double x, double y)
{
    buffer_printf(out,
                  "<path transform=\"translate(%.1f %.1f)\" d=\"%s\" fill=\"%s\" stroke=\"%s\" "
                  "stroke-width=\"1.3\" pointer-events=\"all\">",
                  x, y, MARKS[series], series == PARALLEL ? colour_of(series) : "none",
                  colour_of(series));
}

static double add_legend(struct figure *figure, bool has_lines, double top)
{
    struct svg_legend legend =
        svg_legend_new(&figure->body, PLOT_LEFT, figure->right + SVG_MARGIN, top);
    struct buffer *sample = &figure->scratch;

    for (enum efficiency series = 0; series < SERIES_COUNT; series++) {
        struct text name = text_from(EFFICIENCY_NAMES[series]);
        if (!has_lines) {
            svg_legend_add(&legend, colour_of(series), name);
            continue;
        }
        sample->length = 0;
        open_line(sample, series);
        buffer_printf(sample, "M%d 0h%d\"/>", -SAMPLE_WIDTH / 2, SAMPLE_WIDTH);
        open_mark(sample, series, 0, 0);
        buffer_add(sample, TEXT("</path>"));
        svg_legend_add_sample(&legend, buffer_text(sample), SAMPLE_WIDTH, name);
    }
    return svg_legend_bottom(&legend);
}

/* Puts each run's place from 0 to 1 in `places`, and returns the least gap between two. */
static double place_runs(const struct figure *figure, bool is_logarithmic, double *places)
{
    double least_gap = 1;

    for (size_t i = 0; i < figure->count; i++) {
        double workers = (double)figure->runs[i]->times.worker_count;
        places[i] = is_logarithmic ? log2(workers) : workers;
    }
    double first = places[0], range = places[figure->count - 1] - first;
    for (size_t i = 0; i < figure->count; i++) {
        places[i] = (places[i] - first) / range;
        least_gap = i ? MIN(least_gap, places[i] - places[i - 1]) : least_gap;
    }
    return least_gap;
}

/* Each run has a tick, and a label if there is room. */
static void add_worker_ticks(struct figure *figure, const double *xs)
{
    double free_from = 0;

    for (size_t i = 0; i < figure->count; i++) {
        figure->scratch.length = 0;
        format_unsigned(&figure->scratch, figure->runs[i]->times.worker_count);
        struct text label = buffer_text(&figure->scratch);
        double reach = svg_text_width(label) / 2 + 3;
        svg_add_line(&figure->body, xs[i], figure->bottom, xs[i], figure->bottom + 5, SVG_INK, "");
        if (xs[i] - reach >= free_from) {
            svg_add_text(&figure->body, xs[i], figure->bottom + 18, SVG_CENTRED, label);
            free_from = xs[i] + reach;
        }
    }
}

static void add_lines(struct figure *figure)
{
    double *xs = memory_new(figure->count, sizeof *xs);
    double left = PLOT_LEFT + SVG_MARGIN, width = figure->right - SVG_MARGIN - left;

    /* Worker counts such as 1, 2, 4 and 8 would crowd at the left of a linear axis. */
    double linear_gap = place_runs(figure, false, xs);
    bool is_logarithmic = place_runs(figure, true, xs) > 2 * linear_gap;
    place_runs(figure, is_logarithmic, xs);
    for (size_t i = 0; i < figure->count; i++)
        xs[i] = left + width * xs[i];
    add_worker_ticks(figure, xs);
    svg_add_text(&figure->body, left + width / 2, figure->bottom + SVG_AXIS_HEIGHT - 4, SVG_CENTRED,
                 is_logarithmic ? TEXT("workers (log scale)") : TEXT("workers"));

    for (enum efficiency series = PIPELINE + 1; series-- > 0;) {
        open_line(&figure->body, series);
        for (size_t i = 0; i < figure->count; i++)
            buffer_printf(&figure->body, "%c%.1f %.1f", i ? 'L' : 'M', xs[i],
                          y_of(figure, i, series));
        buffer_add(&figure->body, TEXT("\"/>\n"));
        for (size_t i = 0; i < figure->count; i++) {
            open_mark(&figure->body, series, xs[i], y_of(figure, i, series));
            add_value_tip(figure, i, series);
            buffer_add(&figure->body, TEXT("</path>\n"));
        }
    }
    free(xs);
}

static void add_bar(struct figure *figure, size_t run, enum efficiency series, double x,
                    double width)
{
    double y = y_of(figure, run, series);

    buffer_printf(&figure->body,
                  "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"%s\">",
                  x + 0.04 * width, y, 0.92 * width, figure->bottom - y, colour_of(series));
    add_value_tip(figure, run, series);
    buffer_add(&figure->body, TEXT("</rect>\n"));
    if (width < svg_text_width(TEXT("100")) * 0.75)
        return;
    figure->scratch.length = 0;
    format_double(&figure->scratch, 100 * figure->runs[run]->efficiencies[series], 0);
    svg_add_text(&figure->body, x + width / 2, y - 3, SVG_CENTRED " font-size=\"9\"",
                 buffer_text(&figure->scratch));
}

static void add_bars(struct figure *figure)
{
    double pitch = (figure->right - PLOT_LEFT) / (double)figure->count;
    double bar = MIN(pitch / (SERIES_COUNT + 1), WIDEST_BAR);

    for (size_t i = 0; i < figure->count; i++) {
        const struct run *run = figure->runs[i];
        double middle = PLOT_LEFT + pitch * ((double)i + 0.5);
        for (enum efficiency series = 0; series <= PIPELINE; series++)
            add_bar(figure, i, series, middle + bar * ((int)series - SERIES_COUNT / 2.0), bar);
        svg_add_cut_text(&figure->body, middle, figure->bottom + 18, SVG_CENTRED,
                         text_from(run->file), pitch - 4);
        if (!run->times.worker_count)
            continue;
        buffer_format(&figure->scratch, "%zu worker%s", run->times.worker_count,
                      plural(run->times.worker_count));
        svg_add_cut_text(&figure->body, middle, figure->bottom + 34,
                         SVG_CENTRED " fill=\"" SVG_FAINT_INK "\"", buffer_text(&figure->scratch),
                         pitch - 4);
    }
}

static int compare_workers(const void *left, const void *right)
{
    const struct run *a = left, *b = right;
    return ORDER_OF(a->times.worker_count, b->times.worker_count);
}

/* Orders the runs as they are to be drawn, and returns whether that is as lines. */
static bool order_runs(struct figure *figure, const struct run *runs)
{
    bool has_lines = figure->count > 1;

    for (size_t i = 0; i < figure->count; i++)
        figure->runs[i] = &runs[i];
    sort_pointers((void **)figure->runs, figure->count, compare_workers);
    for (size_t i = 0; i < figure->count; i++)
        has_lines &=
            figure->runs[i]->times.worker_count > (i ? figure->runs[i - 1]->times.worker_count : 0);
    for (size_t i = 0; i < figure->count && !has_lines; i++)
        figure->runs[i] = &runs[i];
    return has_lines;
}

static void add_percent_axis(struct figure *figure, double top)
{
    double greatest = 1;

    /* Parallel is at most Task, and the other factors are at most 1. */
    for (size_t i = 0; i < figure->count; i++)
        greatest = MAX(greatest, figure->runs[i]->efficiencies[TASK]);
    figure->percent = svg_axis_around(0, 100 * greatest, figure->bottom, top);
    figure->percent.unit = "%";
    svg_axis_draw_left(&figure->body, &figure->percent, PLOT_LEFT, figure->right,
                       TEXT("efficiency"));
}

void figure_print(const struct run *runs, size_t count, const char *title, int width)
{
    struct figure figure = {memory_new(count, sizeof *figure.runs), count};
    bool has_lines = order_runs(&figure, runs);

    if (!width)
        width = (int)MAX(USUAL_WIDTH,
                         has_lines ? 0 : PLOT_LEFT + SVG_MARGIN + USUAL_GROUP_WIDTH * count);
    figure.right = width - SVG_MARGIN;
    double top = add_legend(&figure, has_lines, svg_add_title(&figure.body, width, title)) + 8;
    figure.bottom = top + MAX(MIN(width, 1000) * 0.45, 200);
    add_percent_axis(&figure, top);
    (has_lines ? add_lines : add_bars)(&figure);
    svg_add_line(&figure.body, PLOT_LEFT, figure.bottom, figure.right, figure.bottom, SVG_INK, "");
    svg_print(width, figure.bottom + SVG_AXIS_HEIGHT + SVG_MARGIN / 2.0,
              text_from(title ? title : "Parallel efficiency and its factors"),
              buffer_text(&figure.body));

    buffer_release(&figure.body);
    buffer_release(&figure.scratch);
    free(figure.runs);
}
