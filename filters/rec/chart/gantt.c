#include "filters/rec/chart/gantt.h"

#include "common/report/svg_axis.h"
#include "common/report/svg_legend.h"
#include "common/report/svg_text.h"
#include "filters/rec/chart/gantt_row.h"

/* In pixels. */
enum {
    WIDTH = 1000,
    LABEL_WIDTH = 68,
    PLOT_LEFT = SVG_MARGIN + LABEL_WIDTH,
    PLOT_WIDTH = WIDTH - PLOT_LEFT - 2 * SVG_MARGIN,
    TALLEST_ROW = 44,
    LOWEST_ROW = 14,
    ALL_ROWS = 480,
};

enum { BYTES_PER_ROW = 28000, ROWS_IN_BUDGET = 64 };

#define HATCH "url(#off)"
#define STYLES                                                                                     \
    "<style>g{shape-rendering:crispEdges}"                                                         \
    ".start{stroke:#fff;stroke-width:.5;vector-effect:non-scaling-stroke;shape-rendering:auto}"    \
    "</style>\n<pattern id=\"off\" width=\"6\" height=\"6\" patternUnits=\"userSpaceOnUse\">"      \
    "<path d=\"M0 0h6v6H0\" fill=\"#fff\" fill-opacity=\".8\"/>"                                   \
    "<path d=\"M-1 7l8-8\" stroke=\"#999\" stroke-width=\".6\"/></pattern>\n"

struct picture {
    const struct chart *chart;
    struct legend legend;
    struct chart_row **rows;
    size_t row_count;
    int64_t pitch, y; /* from one row to the next; where the next thing goes */
    struct buffer body;
};

static void add_legend(struct picture *picture)
{
    struct svg_legend keys =
        svg_legend_new(&picture->body, PLOT_LEFT, PLOT_LEFT + PLOT_WIDTH, (double)picture->y);

    for (size_t i = 0; i < picture->legend.count; i++) {
        const struct legend_entry *entry = &picture->legend.entries[i];
        svg_legend_add(&keys, entry->colour, buffer_text(&entry->label));
    }
    if (map_count(&picture->chart->unrecorded))
        svg_legend_add(&keys, HATCH, TEXT("not recorded"));
    picture->y = (int64_t)svg_legend_bottom(&keys);
}

/* Opens a group in which a row's shapes fill the plot from y down by `height`. */
static void begin_band(struct picture *picture, int64_t y, int64_t height)
{
    buffer_printf(&picture->body, "<g transform=\"matrix(%.6f 0 0 %.6f %d %" PRId64 ")\">\n",
                  (double)PLOT_WIDTH / (double)bins_count(&picture->chart->bins),
                  (double)-height / ROW_LEVELS, PLOT_LEFT, y + height);
}

static void add_row(struct picture *picture, const struct chart_row *row)
{
    const struct chart *chart = picture->chart;
    const struct strip *unrecorded = map_find(&chart->unrecorded, MAP_KEY(row->rank));
    int64_t height = picture->pitch - MAX(picture->pitch / 8, 1);

    buffer_printf(&picture->body,
                  "<text x=\"%d\" y=\"%" PRId64 "\" text-anchor=\"end\">worker %" PRId64
                  "</text>\n",
                  PLOT_LEFT - 8, picture->y + height / 2 + 4, row->worker);
    begin_band(picture, picture->y, height);
    gantt_add_row(&picture->body, &chart->bins, row, &picture->legend);
    if (unrecorded)
        gantt_add_veil(&picture->body, &chart->bins, unrecorded, HATCH);
    buffer_add(&picture->body, TEXT("</g>\n"));
    picture->y += picture->pitch;
}

static void add_rows(struct picture *picture)
{
    bool has_ranks = picture->rows[picture->row_count - 1]->rank > 0;

    for (size_t i = 0; i < picture->row_count; i++) {
        const struct chart_row *row = picture->rows[i];
        if (has_ranks && (i == 0 || row->rank != picture->rows[i - 1]->rank)) {
            picture->y += SVG_LINE_HEIGHT;
            buffer_printf(&picture->body,
                          "<text x=\"%d\" y=\"%" PRId64 "\" text-anchor=\"end\" "
                          "font-weight=\"bold\">rank %" PRId64 "</text>\n",
                          PLOT_LEFT - 8, picture->y - 5, row->rank);
        }
        add_row(picture, row);
    }
}

/* In milliseconds, which is what --from and --to take. */
static void add_axis(struct picture *picture)
{
    const struct bins *bins = &picture->chart->bins;
    int128 width = (int128)1 << bins->shift, origin = bins_first(bins) * width;
    struct svg_axis axis = svg_axis_exact(origin, origin + width * bins_count(bins),
                                          MILLISECOND_PLACES, PLOT_LEFT, PLOT_LEFT + PLOT_WIDTH);

    svg_axis_draw_below(&picture->body, &axis, (double)picture->y, (double)picture->y,
                        TEXT("time (ms)"));
    picture->y += SVG_AXIS_HEIGHT;
}

static void draw(struct picture *picture)
{
    buffer_set(&picture->body, TEXT(STYLES));
    picture->y = SVG_MARGIN;
    if (!picture->row_count) {
        picture->y += SVG_FONT_SIZE;
        buffer_printf(&picture->body, "<text x=\"%d\" y=\"%" PRId64 "\">no worker time</text>\n",
                      SVG_MARGIN, picture->y);
        return;
    }
    picture->pitch = MAX(MIN(ALL_ROWS / (int64_t)picture->row_count, TALLEST_ROW), LOWEST_ROW);
    add_legend(picture);
    add_rows(picture);
    add_axis(picture);
}

void gantt_print(struct chart *chart)
{
    struct picture picture = {.chart = chart,
                              .legend = legend_make(chart),
                              .rows = chart_sorted_rows(chart),
                              .row_count = map_count(&chart->rows)};

    do
        draw(&picture);
    while (picture.body.length > BYTES_PER_ROW * MAX(picture.row_count, ROWS_IN_BUDGET) &&
           bins_coarsen(&chart->bins));
    svg_print(WIDTH, (double)picture.y + SVG_MARGIN, TEXT("What each worker did, over time"),
              buffer_text(&picture.body));

    legend_release(&picture.legend);
    buffer_release(&picture.body);
    free(picture.rows);
}
