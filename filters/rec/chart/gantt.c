#include "filters/rec/chart/gantt.h"

#include "common/number/format.h"
#include "common/number/units.h"
#include "common/report/svg.h"
#include "common/report/svg_legend.h"
#include "common/report/svg_text.h"
#include "filters/rec/chart/gantt_row.h"

/* In pixels. */
constexpr int PLOT_LEFT = SVG_MARGIN + 68;
constexpr int TALLEST_ROW = 44;
constexpr int LOWEST_ROW = 14;
constexpr int ALL_ROWS = 480;

enum { BYTES_PER_ROW = 28000, ROWS_IN_BUDGET = 64 };

#define HATCH "url(#off)"
#define HATCH_PATTERN                                                                              \
    "<pattern id=\"off\" width=\"6\" height=\"6\" patternUnits=\"userSpaceOnUse\">"                \
    "<path d=\"M-1 7l8-8\" stroke=\"#999\" stroke-width=\".6\"/></pattern>\n"

/* What the ranks of one trace have in common. */
struct trace_extent {
    int64_t start, end; /* NEVER and DAWN if it has no rows */
    bool has_ranks;
};

struct picture {
    const struct chart *chart;
    const struct gantt_page *page;
    struct legend legend;
    struct trace_extent *extents;
    size_t row_count;
    bool has_unrecorded;
    struct svg_axis axis;
    double y; /* where the next thing goes */
    struct buffer body, label;
};

static void survey_ranks(struct picture *picture)
{
    picture->extents = memory_new(picture->page->trace_count, sizeof *picture->extents);
    for (size_t i = 0; i < picture->page->trace_count; i++)
        picture->extents[i] = (struct trace_extent){NEVER, DAWN};
    for (size_t i = 0; i < picture->chart->ranks.count; i++) {
        const struct chart_rank *rank = picture->chart->ranks.items[i];
        struct trace_extent *extent = &picture->extents[rank->trace];
        extent->start = MIN(extent->start, rank->bins.first_time);
        extent->end = MAX(extent->end, rank->bins.last_time + 1);
        extent->has_ranks |= rank->number > 0;
        picture->row_count += rank->rows.count;
        picture->has_unrecorded |= rank->unrecorded.bins != nullptr;
    }
}

static int64_t origin_of(const struct picture *picture, size_t trace)
{
    return picture->page->aligns_starts ? picture->extents[trace].start : 0;
}

/* The axis is in milliseconds, which is what --from and --to take. */
static struct svg_axis make_axis(const struct picture *picture)
{
    int128 low = NEVER, high = DAWN;

    for (size_t i = 0; i < picture->chart->ranks.count; i++) {
        size_t trace = picture->chart->ranks.items[i]->trace;
        low = MIN(low, (int128)picture->extents[trace].start - origin_of(picture, trace));
        high = MAX(high, (int128)picture->extents[trace].end - origin_of(picture, trace));
    }
    return svg_axis_exact(low, high, MILLISECOND_PLACES, PLOT_LEFT,
                          picture->page->width - 2 * SVG_MARGIN);
}

static void add_legend(struct picture *picture)
{
    struct svg_legend keys = svg_legend_new(&picture->body, PLOT_LEFT,
                                            picture->page->width - SVG_MARGIN / 2.0, picture->y);

    for (size_t i = 0; i < picture->legend.count; i++) {
        const struct legend_entry *entry = &picture->legend.entries[i];
        svg_legend_add(&keys, entry->colour, buffer_text(&entry->label));
    }
    if (picture->has_unrecorded)
        svg_legend_add(&keys, HATCH, TEXT("not recorded"));
    picture->y = svg_legend_bottom(&keys);
}

static void add_row_label(struct picture *picture, double y, const char *attributes,
                          const char *noun, int64_t number)
{
    buffer_format(&picture->label, "%s %" PRId64, noun, number);
    svg_add_cut_text(&picture->body, PLOT_LEFT - 8, y, attributes, buffer_text(&picture->label),
                     PLOT_LEFT - 8);
}

static void add_rank(struct picture *picture, const struct chart_rank *rank)
{
    const struct gantt_canvas canvas = {&picture->body, &picture->legend, &picture->axis,
                                        origin_of(picture, rank->trace), rank};
    size_t pitch = MAX(MIN(ALL_ROWS / picture->row_count, TALLEST_ROW), LOWEST_ROW);
    size_t gap = pitch / 8;
    double height = (double)(pitch - gap);

    if (picture->extents[rank->trace].has_ranks) {
        picture->y += SVG_LINE_HEIGHT;
        add_row_label(picture, picture->y - 5, SVG_RIGHT SVG_BOLD, "rank", rank->number);
    }
    gantt_add_unrecorded(&canvas, HATCH, picture->y, (double)(pitch * rank->rows.count - gap));
    for (size_t i = 0; i < rank->rows.count; i++) {
        add_row_label(picture, picture->y + height / 2 + 4, SVG_RIGHT, "worker",
                      rank->rows.items[i]->worker);
        gantt_add_row(&canvas, rank->rows.items[i], picture->y, height);
        picture->y += (double)pitch;
    }
}

/* The name of a trace; and at the right how long it is and, for --from, when it starts. */
static void add_trace_heading(struct picture *picture, size_t trace)
{
    const struct trace_extent *extent = &picture->extents[trace];
    double right = picture->page->width - 2 * SVG_MARGIN, room = right - PLOT_LEFT;
    struct buffer *note = &picture->label;

    buffer_set(note, extent->start == NEVER ? TEXT("no worker time") : TEXT(""));
    if (!note->length) {
        units_add_time(note, (double)((int128)extent->end - extent->start));
        buffer_printf(note, " from %.1f ms", (double)extent->start / 1e6);
    }
    picture->y += SVG_LINE_HEIGHT;
    if (2 * svg_text_width(buffer_text(note)) < room) {
        svg_add_text(&picture->body, right, picture->y - 6, SVG_RIGHT " fill=\"" SVG_FAINT_INK "\"",
                     buffer_text(note));
        room -= svg_text_width(buffer_text(note)) + SVG_MARGIN;
    }
    svg_add_cut_text(&picture->body, PLOT_LEFT, picture->y - 6, SVG_BOLD,
                     text_from(picture->page->trace_names[trace]), room);
}

static void add_traces(struct picture *picture)
{
    const struct chart *chart = picture->chart;

    for (size_t trace = 0, next = 0; trace < picture->page->trace_count; trace++) {
        picture->y += trace ? 6 : 0;
        if (picture->page->trace_count > 1)
            add_trace_heading(picture, trace);
        for (; next < chart->ranks.count && chart->ranks.items[next]->trace == trace; next++)
            add_rank(picture, chart->ranks.items[next]);
    }
}

static void draw(struct picture *picture)
{
    const struct gantt_page *page = picture->page;

    buffer_set(&picture->body, picture->has_unrecorded ? TEXT(HATCH_PATTERN) : TEXT(""));
    picture->y = svg_add_title(&picture->body, page->width, page->title);
    if (!picture->row_count) {
        picture->y += SVG_FONT_SIZE;
        svg_add_text(&picture->body, SVG_MARGIN, picture->y, SVG_LEFT, TEXT("no worker time"));
        return;
    }
    picture->axis = make_axis(picture);
    add_legend(picture);
    add_traces(picture);
    svg_axis_draw_below(&picture->body, &picture->axis, picture->y, picture->y,
                        page->aligns_starts ? TEXT("time since the start (ms)")
                                            : TEXT("time (ms)"));
    picture->y += SVG_AXIS_HEIGHT;
}

void gantt_print(struct chart *chart, const struct map *actions, const struct gantt_page *page)
{
    struct picture picture = {chart, page, legend_make(chart, actions, page->trace_count)};

    survey_ranks(&picture);
    size_t budget = BYTES_PER_ROW * MAX(picture.row_count, ROWS_IN_BUDGET) *
                    (size_t)MAX(page->width, GANTT_USUAL_WIDTH) / GANTT_USUAL_WIDTH;
    do
        draw(&picture);
    while (picture.body.length > budget && chart_coarsen(chart));
    svg_print(page->width, picture.y + SVG_MARGIN,
              text_from(page->title ? page->title : "What each worker did, over time"),
              buffer_text(&picture.body));

    legend_release(&picture.legend);
    buffer_release(&picture.body);
    buffer_release(&picture.label);
    free(picture.extents);
}
