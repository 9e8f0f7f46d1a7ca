#include "filters/fold/flame/still_picture.h"

#include "common/number/format.h"
#include "common/report/svg.h"
#include "common/report/svg_legend.h"
#include "common/report/svg_text.h"
#include "filters/fold/flame/captions.h"

/* In pixels. A frame below NARROWEST_NAMED gets no element of its own, and so no tooltip. */
constexpr int NARROWEST_NAMED = 12;
constexpr int NARROWEST_WITH_GAP = 3;
constexpr int LABEL_INDENT = 3;
constexpr int LABEL_RISE = 5;
constexpr int WIDEST_SPIKE = 5;
constexpr int SPIKE_ROWS = 4;

#define NARROW_FRAMES_COLOUR 0xe4e4e4

struct picture {
    const struct flame_graph *graph;
    const struct flame_frame *frames;
    double pixels_per_weight, narrowest;
    double top;
    uint32_t rows;
    struct buffer named, slivers[PAINT_COUNT], narrow_runs, scratch;
};

/* Sentences go on as many lines as they need. Returns the y below them. */
static double draw_paragraph(struct buffer *out, struct text words, double top, double room)
{
    for (; words.length; top += SVG_LINE_HEIGHT)
        svg_add_text(out, SVG_MARGIN, top + SVG_FONT_SIZE, " fill=\"" SVG_FAINT_INK "\"",
                     text_take_line(&words, room, svg_text_width));
    return top;
}

static double draw_header(struct buffer *out, const struct flame_graph *graph, int width)
{
    struct buffer words = {};
    enum paint paints[PAINT_COUNT];
    size_t paint_count = captions_list_legend(graph, paints);
    double room = width - 2 * SVG_MARGIN;

    svg_add_cut_text(out, SVG_MARGIN, SVG_MARGIN + SVG_FONT_SIZE, SVG_BOLD " font-size=\"16\"",
                     text_from(graph->profile->title), room * SVG_FONT_SIZE / 16);
    captions_add_summary(&words, graph);
    double top = draw_paragraph(out, buffer_text(&words), SVG_MARGIN + SVG_LINE_HEIGHT, room);

    struct svg_legend legend = svg_legend_new(out, SVG_MARGIN, width - SVG_MARGIN, top + 2);
    for (size_t i = 0; i < paint_count; i++) {
        buffer_format(&words, "#%06x%c", paint_colour(paints[i]), '\0');
        size_t label = words.length;
        paint_describe(&words, paints[i], graph->change_scale);
        svg_legend_add(&legend, words.data, text_after(buffer_text(&words), label));
    }
    buffer_release(&words);
    return paint_count ? svg_legend_bottom(&legend) : top + 4;
}

struct box {
    double x, y, width;
};

static struct box box_of(const struct picture *picture, double left, double length, uint32_t depth)
{
    uint32_t row = picture->graph->profile->is_icicle ? depth - 1 : picture->rows - depth;
    double width = length * picture->pixels_per_weight;

    return (struct box){SVG_MARGIN + left * picture->pixels_per_weight,
                        picture->top + row * FLAME_ROW_HEIGHT,
                        width > NARROWEST_WITH_GAP ? width - 1 : width};
}

/* A box as one stroke of a path. There may be very many, so this avoids printf. */
static void add_stroke(struct buffer *path, struct box box)
{
    buffer_add_byte(path, 'M');
    format_double(path, box.x, 1);
    buffer_add_byte(path, ' ');
    format_double(path, box.y + (FLAME_ROW_HEIGHT - 1) / 2.0, 0);
    buffer_add_byte(path, 'h');
    format_double(path, box.width, 1);
}

static void draw_named(struct picture *picture, const struct flame_frame *frame, struct box box)
{
    struct buffer *out = &picture->named, *words = &picture->scratch;

    buffer_set(words, frame->labels->forms[0]);
    buffer_add_string(words, frame->paint == PAINT_VANISHED ? " (was " : " (");
    captions_add_weight(words, picture->graph,
                        frame->paint == PAINT_VANISHED ? frame->base_total : frame->total);
    buffer_add_string(words, ", ");
    captions_add_share(words, picture->graph, frame, 2);
    buffer_add_byte(words, ')');
    buffer_add_string(out, "<g>");
    svg_add_tooltip(out, buffer_text(words));
    buffer_printf(out, "<rect x=\"%.1f\" y=\"%.0f\" width=\"%.1f\" height=\"%d\" fill=\"#%06x\"/>",
                  box.x, box.y, box.width, FLAME_ROW_HEIGHT - 1, paint_colour(frame->paint));

    words->length = 0;
    labels_fit(words, frame->labels, box.width - 2 * LABEL_INDENT, svg_text_width);
    if (words->length)
        svg_add_text(out, box.x + LABEL_INDENT, box.y + FLAME_ROW_HEIGHT - LABEL_RISE, "",
                     buffer_text(words));
    buffer_add_string(out, "</g>");
}

static bool is_wide_enough(const struct picture *picture, double length)
{
    return length * picture->pixels_per_weight >= picture->narrowest;
}

/* Callees that are too narrow share a pale box, so that they do not pass for the caller's self. */
static void draw_narrow_run(struct picture *picture, double left, double right, uint32_t depth)
{
    if (is_wide_enough(picture, right - left))
        add_stroke(&picture->narrow_runs, box_of(picture, left, right - left, depth));
}

static void draw_callees(struct picture *picture, uint32_t index)
{
    const struct flame_frame *caller = &picture->frames[index];
    double drawn_to = caller->left;

    if (caller->depth == picture->rows)
        return;
    for (index++; index < caller->past_callees; index = picture->frames[index].past_callees) {
        const struct flame_frame *frame = &picture->frames[index];
        if (!is_wide_enough(picture, frame->total))
            continue;
        draw_narrow_run(picture, drawn_to, frame->left, frame->depth);
        drawn_to = frame->left + frame->total;

        struct box box = box_of(picture, frame->left, frame->total, frame->depth);
        if (box.width >= NARROWEST_NAMED)
            draw_named(picture, frame, box);
        else
            add_stroke(&picture->slivers[frame->paint], box);
        draw_callees(picture, index);
    }
    draw_narrow_run(picture, drawn_to, caller->left + caller->total - caller->self,
                    caller->depth + 1);
}

/* A few thin spikes would make most of the picture empty, so they run off its edge. */
static uint32_t count_rows(const struct picture *picture)
{
    uint32_t rows = 0, solid_rows = 0;

    for (size_t i = 1; i < picture->graph->frames.count; i++) {
        const struct flame_frame *frame = &picture->frames[i];
        if (is_wide_enough(picture, frame->total))
            rows = MAX(rows, frame->depth + is_wide_enough(picture, frame->total - frame->self));
        if (frame->total * picture->pixels_per_weight >= WIDEST_SPIKE)
            solid_rows = MAX(solid_rows, frame->depth);
    }
    return MIN(rows, solid_rows + SPIKE_ROWS);
}

static void move_path(struct buffer *out, struct buffer *strokes, uint32_t colour)
{
    if (strokes->length) {
        buffer_printf(out, "<path stroke=\"#%06x\" stroke-width=\"%d\" d=\"", colour,
                      FLAME_ROW_HEIGHT - 1);
        buffer_add(out, buffer_text(strokes));
        buffer_add_string(out, "\"/>\n");
    }
    buffer_release(strokes);
}

static void draw_frames(struct buffer *out, struct picture *picture)
{
    picture->rows = count_rows(picture);
    draw_callees(picture, 0);
    move_path(out, &picture->narrow_runs, NARROW_FRAMES_COLOUR);
    for (enum paint paint = 0; paint < PAINT_COUNT; paint++)
        move_path(out, &picture->slivers[paint], paint_colour(paint));
    buffer_add(out, buffer_text(&picture->named));
    buffer_release(&picture->named);
    buffer_release(&picture->scratch);
}

double still_picture_draw(struct buffer *out, const struct flame_graph *graph, int width,
                          size_t most_bytes)
{
    struct picture picture = {graph, graph->frames.items,
                              (width - 2 * SVG_MARGIN) / graph->frames.items[0].total,
                              FLAME_NARROWEST, draw_header(out, graph, width)};
    size_t header = out->length;

    do {
        out->length = header;
        draw_frames(out, &picture);
        picture.narrowest *= 2;
    } while (out->length > most_bytes && picture.narrowest < width / 2.0);
    return picture.top + picture.rows * FLAME_ROW_HEIGHT + SVG_MARGIN;
}
