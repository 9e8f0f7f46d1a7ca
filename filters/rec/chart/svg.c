#include "filters/rec/chart/svg.h"

#include "common/base/escape.h"
#include "common/base/utf8.h"
#include "common/io/output.h"
#include "common/number/format.h"
#include "filters/rec/chart/svg_rows.h"

/* In pixels. */
enum {
    WIDTH = 1000,
    MARGIN = 16,
    LABEL_WIDTH = 68,
    PLOT_LEFT = MARGIN + LABEL_WIDTH,
    PLOT_WIDTH = WIDTH - PLOT_LEFT - 2 * MARGIN,
    LINE_HEIGHT = 20,
    SWATCH = 12,
    AXIS_HEIGHT = 40,
    TALLEST_ROW = 44,
    LOWEST_ROW = 14,
    ALL_ROWS = 480,
};

enum { MOST_TICKS = 10, BYTES_PER_ROW = 28000, ROWS_IN_BUDGET = 64 };

#define HATCH "url(#off)"

struct picture {
    const struct chart *chart;
    struct legend legend;
    struct chart_row **rows;
    size_t row_count;
    int64_t pitch, y; /* from one row to the next; where the next thing goes */
    struct buffer body;
};

/* A guess, as the font is the viewer's. */
static int64_t width_of(struct text label)
{
    int64_t width = 7 * (int64_t)utf8_width(label);

    for (size_t i = 0; i < label.length; i++) {
        if (text_has(TEXT(" .,:()fijlrtI"), label.data[i]))
            width -= 3;
        else if (text_has(TEXT("%mwMW"), label.data[i]))
            width += 3;
        else if (label.data[i] >= 'A' && label.data[i] <= 'Z')
            width++;
    }
    return width;
}

static void add_key(struct picture *picture, int64_t *x, const char *paint, struct text label)
{
    int64_t width = SWATCH + 6 + width_of(label);

    if (*x + width > PLOT_LEFT + PLOT_WIDTH) {
        *x = PLOT_LEFT;
        picture->y += LINE_HEIGHT;
    }
    buffer_printf(&picture->body,
                  "<rect x=\"%" PRId64 "\" y=\"%" PRId64 "\" width=\"%d\" height=\"%d\" "
                  "fill=\"%s\"/><text x=\"%" PRId64 "\" y=\"%" PRId64 "\">",
                  *x, picture->y, SWATCH, SWATCH, paint, *x + SWATCH + 6, picture->y + SWATCH - 2);
    escape_markup(&picture->body, label);
    buffer_add(&picture->body, TEXT("</text>\n"));
    *x += width + MARGIN;
}

static void add_legend(struct picture *picture)
{
    int64_t x = PLOT_LEFT;

    for (size_t i = 0; i < picture->legend.count; i++) {
        const struct legend_entry *entry = &picture->legend.entries[i];
        add_key(picture, &x, entry->colour, buffer_text(&entry->label));
    }
    if (map_count(&picture->chart->unrecorded))
        add_key(picture, &x, HATCH, TEXT("not recorded"));
    picture->y += LINE_HEIGHT + 4;
}

static double x_of(const struct bins *bins, int128 time)
{
    int128 width = (int128)1 << bins->shift, origin = bins_first(bins) * width;
    return PLOT_LEFT + PLOT_WIDTH * (double)(time - origin) / (double)(width * bins_count(bins));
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
    svg_add_row(&picture->body, &chart->bins, row, &picture->legend);
    if (unrecorded)
        svg_add_veil(&picture->body, &chart->bins, unrecorded, HATCH);
    buffer_add(&picture->body, TEXT("</g>\n"));
    picture->y += picture->pitch;
}

static void add_rows(struct picture *picture)
{
    bool has_ranks = picture->rows[picture->row_count - 1]->rank > 0;

    for (size_t i = 0; i < picture->row_count; i++) {
        const struct chart_row *row = picture->rows[i];
        if (has_ranks && (i == 0 || row->rank != picture->rows[i - 1]->rank)) {
            picture->y += LINE_HEIGHT;
            buffer_printf(&picture->body,
                          "<text x=\"%d\" y=\"%" PRId64 "\" text-anchor=\"end\" "
                          "font-weight=\"bold\">rank %" PRId64 "</text>\n",
                          PLOT_LEFT - 8, picture->y - 5, row->rank);
        }
        add_row(picture, row);
    }
}

/* The least of 1, 2, 5, 10, 20 and so on that needs no more than MOST_TICKS. */
static int128 tick_step(int128 span)
{
    for (int128 power = 1;; power *= 10)
        for (const char *factor = "\1\2\5"; *factor; factor++)
            if (power * *factor * MOST_TICKS >= span)
                return power * *factor;
}

/* In milliseconds, which is what --from and --to take. */
static void add_axis(struct picture *picture)
{
    const struct bins *bins = &picture->chart->bins;
    struct buffer *out = &picture->body;
    int128 step = tick_step((int128)bins->last_time + 1 - bins->first_time);
    int128 tick = bins->first_time / step * step;

    buffer_printf(out, "<path class=\"axis\" d=\"M%d %" PRId64 ".5h%d\"/>\n", PLOT_LEFT, picture->y,
                  PLOT_WIDTH);
    for (tick += tick < bins->first_time ? step : 0; tick - 1 <= bins->last_time; tick += step) {
        buffer_printf(out,
                      "<path class=\"axis\" d=\"M%.1f %" PRId64 "v5\"/>"
                      "<text x=\"%.1f\" y=\"%" PRId64 "\" text-anchor=\"middle\">",
                      x_of(bins, tick), picture->y, x_of(bins, tick), picture->y + 18);
        format_fixed(out, tick, MILLISECOND_PLACES);
        format_drop_zeros(out);
        buffer_add(out, TEXT("</text>\n"));
    }
    picture->y += AXIS_HEIGHT;
    buffer_printf(out, "<text x=\"%d\" y=\"%" PRId64 "\" text-anchor=\"middle\">time (ms)</text>\n",
                  PLOT_LEFT + PLOT_WIDTH / 2, picture->y - 4);
}

static void draw(struct picture *picture)
{
    picture->body.length = 0;
    picture->y = MARGIN;
    if (!picture->row_count) {
        picture->y += SWATCH;
        buffer_printf(&picture->body, "<text x=\"%d\" y=\"%" PRId64 "\">no worker time</text>\n",
                      MARGIN, picture->y);
        return;
    }
    picture->pitch = MAX(MIN(ALL_ROWS / (int64_t)picture->row_count, TALLEST_ROW), LOWEST_ROW);
    add_legend(picture);
    add_rows(picture);
    add_axis(picture);
}

static void add_head(struct buffer *out, int64_t height)
{
    buffer_printf(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%" PRId64 "\" "
        "viewBox=\"0 0 %d %" PRId64 "\" font-family=\"Helvetica,Arial,sans-serif\" "
        "font-size=\"12\" fill=\"#222\" shape-rendering=\"crispEdges\">\n"
        "<title>What each worker did, over time</title>\n"
        "<style>.axis{stroke:#222}"
        ".start{stroke:#fff;stroke-width:.5;vector-effect:non-scaling-stroke;shape-rendering:auto}"
        "</style>\n"
        "<pattern id=\"off\" width=\"6\" height=\"6\" patternUnits=\"userSpaceOnUse\">"
        "<path d=\"M0 0h6v6H0\" fill=\"#fff\" fill-opacity=\".8\"/>"
        "<path d=\"M-1 7l8-8\" stroke=\"#999\" stroke-width=\".6\" shape-rendering=\"auto\"/>"
        "</pattern>\n"
        "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
        WIDTH, height, WIDTH, height);
}

void svg_print(struct chart *chart)
{
    struct picture picture = {.chart = chart,
                              .legend = legend_make(chart),
                              .rows = chart_sorted_rows(chart),
                              .row_count = map_count(&chart->rows)};

    do
        draw(&picture);
    while (picture.body.length > BYTES_PER_ROW * MAX(picture.row_count, ROWS_IN_BUDGET) &&
           bins_coarsen(&chart->bins));
    add_head(output_buffer(), picture.y + MARGIN);
    output_write(buffer_text(&picture.body));
    output_write(TEXT("</svg>\n"));

    legend_release(&picture.legend);
    buffer_release(&picture.body);
    free(picture.rows);
}
