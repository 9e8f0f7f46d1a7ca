#include "filters/fold/flame/text_picture.h"

#include <math.h>
#include <unistd.h>

#include "common/base/escape.h"
#include "common/base/utf8.h"
#include "common/io/output.h"
#include "common/io/terminal.h"
#include "filters/fold/flame/captions.h"

constexpr int MOST_FRAMES = 200000;
constexpr int FEWEST_ROWS = 6;
constexpr int NARROWEST = 3;

#define SKIP_MARK "»"

struct row {
    struct buffer text;
    size_t filled; /* columns */
};

struct picture {
    const struct flame_graph *graph;
    const struct flame_frame *frames;
    double columns_per_weight;
    uint32_t *heights; /* of each frame with the callees above it, in rows */
    size_t most_rows;
    size_t tolerance; /* the columns by which widths may differ and still count as the same */
    bool is_coloured, has_skipped;
    ARRAY(struct row) rows;
    struct buffer label;
};

static size_t column_at(const struct picture *picture, double place)
{
    return (size_t)lround(place * picture->columns_per_weight);
}

static size_t width_of(const struct picture *picture, const struct flame_frame *frame)
{
    if (frame->total * picture->columns_per_weight < NARROWEST - 0.5)
        return 0;
    return column_at(picture, frame->left + frame->total) - column_at(picture, frame->left);
}

/* The name, and then the share if there is room for it beside the name's shortest form. */
static void make_label(struct picture *picture, const struct flame_frame *frame, size_t room)
{
    const struct labels *labels = frame->labels;
    struct buffer share = {};

    buffer_add_byte(&share, ' ');
    captions_add_share(&share, picture->graph, frame, 0);
    if (utf8_width(labels->forms[labels->count - 1]) + share.length > room)
        share.length = 0;
    labels_fit(&picture->label, labels, (double)(room - share.length), utf8_measure);
    buffer_add(&picture->label, buffer_text(&share));
    buffer_release(&share);
}

static void draw_frame(struct picture *picture, const struct flame_frame *frame, size_t row_index,
                       bool follows_skip)
{
    if (row_index == picture->rows.count)
        *ARRAY_PUSH(&picture->rows) = (struct row){};
    struct row *row = &picture->rows.items[row_index];
    size_t left = column_at(picture, frame->left), width = width_of(picture, frame);
    size_t room = width - (picture->is_coloured ? 1 : 2);

    picture->label.length = 0;
    make_label(picture, frame, room);
    buffer_add_repeated(&row->text, ' ', left - MIN(row->filled, left));
    if (picture->is_coloured)
        terminal_add_background(&row->text, paint_colour(frame->paint));
    buffer_add_string(&row->text, follows_skip ? SKIP_MARK : picture->is_coloured ? "▏" : "[");
    buffer_add(&row->text, buffer_text(&picture->label));
    buffer_add_repeated(&row->text, ' ', room - utf8_width(buffer_text(&picture->label)));
    buffer_add_string(&row->text, picture->is_coloured ? TERMINAL_PLAIN : "]");
    row->filled = left + width;
}

/* Whether the frame is a mere link of a chain, and so says the least. */
static bool only_passes_on(const struct picture *picture, uint32_t index, size_t caller_width)
{
    const struct flame_frame *frame = &picture->frames[index];
    size_t width = width_of(picture, frame), widest = 0;

    for (index++; index < frame->past_callees; index = picture->frames[index].past_callees)
        widest = MAX(widest, width_of(picture, &picture->frames[index]));
    return frame->depth > 1 && widest && widest + picture->tolerance >= width &&
           width + picture->tolerance >= caller_width;
}

static void draw_callees(struct picture *picture, uint32_t index, size_t row, bool follows_skip)
{
    const struct flame_frame *caller = &picture->frames[index];

    for (index++; index < caller->past_callees; index = picture->frames[index].past_callees) {
        if (!picture->heights[index])
            continue;
        bool is_skipped = row + picture->heights[index] > picture->most_rows &&
                          only_passes_on(picture, index, width_of(picture, caller));
        if (!is_skipped)
            draw_frame(picture, &picture->frames[index], row, follows_skip);
        picture->has_skipped |= is_skipped;
        draw_callees(picture, index, row + !is_skipped, is_skipped);
    }
}

static void measure_heights(struct picture *picture)
{
    for (uint32_t index = (uint32_t)picture->graph->frames.count; --index;) {
        const struct flame_frame *frame = &picture->frames[index];
        uint32_t tallest = 0;
        for (uint32_t i = index + 1; i < frame->past_callees; i = picture->frames[i].past_callees)
            tallest = MAX(tallest, picture->heights[i]);
        picture->heights[index] = width_of(picture, frame) ? tallest + 1 : 0;
    }
}

static void clear_rows(struct picture *picture)
{
    while (picture->rows.count)
        buffer_release(&picture->rows.items[--picture->rows.count].text);
}

static void add_legend(struct buffer *out, const struct flame_graph *graph, size_t columns)
{
    struct buffer label = {};
    enum paint paints[PAINT_COUNT];
    size_t count = captions_list_legend(graph, paints), filled = 0;

    for (size_t i = 0; i < count; i++) {
        label.length = 0;
        paint_describe(&label, paints[i], graph->change_scale);
        size_t width = utf8_width(buffer_text(&label)) + 2;
        if (filled && filled + width > columns) {
            buffer_add_byte(out, '\n');
            filled = 0;
        }
        terminal_add_background(out, paint_colour(paints[i]));
        buffer_printf(out, " %s " TERMINAL_PLAIN, buffer_string(&label));
        filled += width;
    }
    buffer_add_string(out, count ? "\n" : "");
    buffer_release(&label);
}

static void add_paragraph(struct buffer *out, struct text words, size_t columns)
{
    struct buffer printable = {};

    escape_terminal(&printable, words);
    for (words = buffer_text(&printable); words.length; buffer_add_byte(out, '\n'))
        buffer_add(out, text_take_line(&words, (double)columns, utf8_measure));
    buffer_release(&printable);
}

static void add_header(struct buffer *out, const struct picture *picture, size_t columns)
{
    struct buffer words = {};

    buffer_printf(&words, "%s. ", picture->graph->profile->title);
    captions_add_summary(&words, picture->graph);
    add_paragraph(out, buffer_text(&words), columns);
    if (picture->is_coloured)
        add_legend(out, picture->graph, columns);
    buffer_release(&words);
}

void text_picture_print(const struct flame_profile *profile, size_t columns, size_t lines)
{
    struct buffer *out = output_buffer();
    struct flame_graph graph;

    flame_graph_build(&graph, profile, MOST_FRAMES);
    struct picture picture = {&graph, graph.frames.items,
                              (double)columns / graph.frames.items[0].total,
                              memory_new(graph.frames.count, sizeof *picture.heights),
                              .is_coloured = terminal_takes_colour(STDOUT_FILENO)};
    add_header(out, &picture, columns);
    /* The note on skipped frames and the shell's prompt take a line each. */
    size_t other_lines = scan_count(buffer_text(out), '\n') + 2;
    picture.most_rows = MAX(lines, other_lines + FEWEST_ROWS) - other_lines;

    measure_heights(&picture);
    do {
        clear_rows(&picture);
        draw_callees(&picture, 0, 0, false);
        picture.tolerance += picture.tolerance / 2 + 1;
    } while (picture.rows.count > picture.most_rows);

    for (size_t i = 0; i < picture.rows.count; i++) {
        output_write(buffer_text(&picture.rows.items[i].text));
        buffer_add_byte(out, '\n');
    }
    if (picture.has_skipped)
        add_paragraph(
            out, TEXT(SKIP_MARK " marks a frame whose callers were skipped to fit the window."),
            columns);
    clear_rows(&picture);
    free(picture.rows.items);
    free(picture.heights);
    buffer_release(&picture.label);
    flame_graph_release(&graph);
}
