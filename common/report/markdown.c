#include "common/report/markdown.h"

#include "common/io/output.h"

/* A number needs no escapes, and would be harder to read with them. */
static void add_cell(struct buffer *out, struct text printable, bool is_text)
{
    buffer_add(out, TEXT("| "));
    if (is_text)
        escape_markdown(out, printable);
    else
        buffer_add(out, printable);
    buffer_add_byte(out, ' ');
}

static void end_row(struct buffer *out)
{
    buffer_add(out, TEXT("|\n"));
    output_drain();
}

static void print_header(struct buffer *out, const struct display *display)
{
    for (size_t i = 0; i < display->columns.count; i++)
        if (display_shows_column(display, i))
            add_cell(out, display->columns.items[i].heading, true);
    if (display->widest_remark)
        add_cell(out, TEXT(""), false);
    end_row(out);

    for (size_t i = 0; i < display->columns.count; i++)
        if (display_shows_column(display, i))
            add_cell(out,
                     column_is_text(display->columns.items[i].kind) ? TEXT(":--") : TEXT("--:"),
                     false);
    if (display->widest_remark)
        add_cell(out, TEXT(":--"), false);
    end_row(out);
}

static void print_row(struct buffer *out, const struct display *display, size_t row)
{
    const struct display_row *found = &display->rows.items[row];

    for (size_t i = 0; i < display->columns.count; i++)
        if (display_shows_column(display, i))
            add_cell(out, display_cell_text(display_cell_at(display, row, i)),
                     column_is_text(display->columns.items[i].kind));
    if (found->remark && found->tone == TONE_BAD) {
        buffer_add(out, TEXT("| **"));
        escape_markdown(out, text_from(found->remark));
        buffer_add(out, TEXT("** "));
    } else if (display->widest_remark) {
        add_cell(out, text_from(found->remark ? found->remark : ""), true);
    }
    end_row(out);
}

static void print_paragraph(struct buffer *out, struct text printable)
{
    /* At the start of a line these would open a heading or a list. */
    if (printable.length && text_has(TEXT("#+-"), *printable.data))
        buffer_add_byte(out, '\\');
    escape_markdown(out, printable);
    buffer_add_byte(out, '\n');
}

void markdown_print(const struct display *display)
{
    struct buffer *out = output_buffer();

    if (display->title.length) {
        print_paragraph(out, display->title);
        buffer_add_byte(out, '\n');
    }
    print_header(out, display);
    for (size_t row = 0; row < display->rows.count; row++)
        print_row(out, display, row);
    for (size_t i = 0; i < display->notes.count; i++) {
        buffer_add_byte(out, '\n');
        print_paragraph(out, display->notes.items[i]);
    }
}
