#include "filters/cfg/report/graph_label.h"

#include <inttypes.h>

#include "common/base/escape.h"
#include "common/base/utf8.h"
#include "common/io/output.h"
#include "filters/cfg/dump/annotation.h"
#include "filters/cfg/dump/assembly.h"

/* From pale to deep in one hue, so that the order survives a print in grey. */
static const struct {
    const char *body, *title, *title_text;
} FILLS[HEAT_COUNT] = {
    {"#ffffff", "#e9ecef", "#222222"}, {"#fffaf0", "#fee8c8", "#222222"},
    {"#fff3df", "#fdbb84", "#222222"}, {"#ffe9d2", "#f47c4e", "#222222"},
    {"#ffddc7", "#c0301b", "#ffffff"},
};

#define FAINT "#6c757d"

/* Long labels are legal, but Graphviz gives up on a line of 16 KiB. */
enum { LONGEST_TEXT = 400 };

/* Backslashes are doubled, as Graphviz reads \N and the like even in a label of markup. */
static void add_text(struct buffer *out, struct text text)
{
    struct buffer printable = {};

    assembly_add_printable(&printable, text);
    text = buffer_text(&printable);
    struct text shown = text.length > LONGEST_TEXT ? utf8_head(text, LONGEST_TEXT) : text;
    bool is_cut = shown.length < text.length;

    for (struct text part; text_take_field(&shown, '\\', &part);) {
        escape_markup(out, part);
        if (shown.data)
            buffer_add(out, TEXT("\\\\"));
    }
    /* An element with no text is a syntax error. */
    buffer_add_string(out, is_cut ? "..." : text.length ? "" : " ");
    buffer_release(&printable);
}

static void add_name_and_share(struct buffer *out, struct text name, uint128 part, uint128 whole)
{
    add_text(out, name);
    if (part) {
        buffer_add(out, TEXT(" &#183; "));
        add_share_of(out, part, whole);
    }
}

void graph_label_method(const struct annotated_reader *reader)
{
    struct buffer *out = output_buffer(), weight = {};

    buffer_add(out, TEXT("label=<<table border=\"0\"><tr><td><b>"));
    add_text(out, reader->name);
    buffer_add(out, TEXT("</b></td></tr>\n<tr><td><font point-size=\"11\">"));
    weighed_event_describe(&weight, &reader->event, reader->listing.weight);
    add_text(out, buffer_text(&weight));
    buffer_add(out, TEXT(", "));
    add_share_of(out, reader->listing.weight, reader->event.total);
    buffer_add(out, TEXT(" of the dump; shares are of this method</font></td></tr></table>>"));
    buffer_release(&weight);
}

void graph_label_loop(const struct listing *listing, const struct loop *loop)
{
    struct buffer *out = output_buffer();

    buffer_add(out, TEXT("label=<<b>loop "));
    add_name_and_share(out, map_key(loop), loop->weight, listing->weight);
    buffer_add(out, TEXT("</b>>"));
}

static void begin_node(struct buffer *out, struct text name, uint128 weight, uint128 whole,
                       const char *border)
{
    int heat = annotation_heat((double)weight, (double)whole);

    buffer_printf(out,
                  "label=<<table bgcolor=\"%s\" color=\"%s\" cellborder=\"0\" "
                  "cellspacing=\"0\" cellpadding=\"1\">\n"
                  "<tr><td colspan=\"2\" cellpadding=\"3\" bgcolor=\"%s\"><font color=\"%s\"><b>",
                  FILLS[heat].body, border, FILLS[heat].title, FILLS[heat].title_text);
    add_name_and_share(out, name, weight, whole);
    buffer_add(out, TEXT("</b></font></td></tr>\n"));
}

/* A row starts with a share, unless that is 0. */
static void begin_row(struct buffer *out, uint128 weight, uint128 whole)
{
    buffer_add(out, TEXT("<tr><td align=\"right\">"));
    if (weight) {
        buffer_add(out, TEXT("<font face=\"Courier\"><b>"));
        add_share_of(out, weight, whole);
        buffer_add(out, TEXT("</b></font>"));
    }
    buffer_add(out, TEXT("</td><td align=\"left\">"));
}

static void add_code(struct buffer *out, const struct listing *listing,
                     const struct operation *operation)
{
    for (size_t i = operation->first; i < operation->end; i++) {
        const struct instruction *instruction = &listing->instructions.items[i];
        begin_row(out, instruction->weight, listing->weight);
        buffer_printf(out, "<font face=\"Courier\" color=\"%s\">%4" PRIx64 "  ",
                      instruction->weight ? "#000000" : FAINT, instruction->offset);
        add_text(out, instruction->assembly);
        buffer_add(out, TEXT(" </font></td></tr>\n"));
    }
}

void graph_label_block(const struct listing *listing, const struct block *block, bool is_brief)
{
    struct buffer *out = output_buffer();

    begin_node(out, block->name, block->weight, listing->weight, "#495057");
    for (size_t i = block->first; i < block->end; i++) {
        const struct operation *operation = &listing->operations.items[i];
        if (operation->first == operation->end)
            continue;
        /* The one operation of FrameEntry would only repeat the title. */
        if (!text_equals(operation_name(operation), block->name)) {
            begin_row(out, is_brief ? operation->weight : 0, listing->weight);
            add_text(out, operation_name(operation));
            buffer_add(out, TEXT("</td></tr>\n"));
        }
        if (!is_brief)
            add_code(out, listing, operation);
    }
    buffer_add(out, TEXT("</table>>"));
}

void graph_label_slow_path(const struct listing *listing, const struct operation *path,
                           bool is_brief)
{
    struct buffer *out = output_buffer();

    begin_node(out, operation_name(path), path->weight, listing->weight, "#ced4da");
    if (!is_brief)
        add_code(out, listing, path);
    buffer_add(out, TEXT("</table>>"));
}
