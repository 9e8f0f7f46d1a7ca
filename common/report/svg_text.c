#include "common/report/svg_text.h"

#include "common/base/escape.h"
#include "common/base/utf8.h"

constexpr int USUAL_WIDTH = 7;
constexpr int NARROW_WIDTH = 4;
constexpr int CAPITAL_WIDTH = 9;
constexpr int BROAD_WIDTH = 11;

#define ELLIPSIS TEXT("…")

void svg_escape(struct buffer *out, struct text text)
{
    struct buffer printable = {};

    escape_terminal(&printable, text);
    for (struct text rest = buffer_text(&printable), part; text_take_field(&rest, '"', &part);) {
        escape_markup(out, part);
        if (rest.data)
            buffer_add(out, TEXT("&#34;"));
    }
    buffer_release(&printable);
}

/* Takes one character off `rest`, and returns its width. */
static int take_width(struct text *rest)
{
    struct text before = *rest;
    int32_t character = utf8_take(rest);
    int columns = utf8_character_width(character);

    if (columns < 0)
        return (int)((before.length - rest->length) * strlen("\\xNN")) * USUAL_WIDTH;
    if (text_starts_with(before, ELLIPSIS) || text_has(TEXT("%@mwMW"), *before.data))
        return BROAD_WIDTH;
    if (text_has(TEXT(" .,:;()[]/fijlrtI"), *before.data))
        return NARROW_WIDTH;
    return character >= 'A' && character <= 'Z' ? CAPITAL_WIDTH : columns * USUAL_WIDTH;
}

double svg_text_width(struct text text)
{
    double width = 0;

    while (text.length)
        width += take_width(&text);
    return width;
}

/* Takes the longest start that fits `width` off `rest`, and returns it. */
static struct text take_fitting(struct text *rest, double width)
{
    const char *start = rest->data;

    for (struct text next = *rest; next.length && (width -= take_width(&next)) >= 0;)
        *rest = next;
    return text_between(start, rest->data);
}

void svg_cut_text(struct buffer *out, struct text text, double width)
{
    double left = svg_text_width(text), room = width - BROAD_WIDTH;

    if (left <= width) {
        escape_terminal(out, text);
    } else if (room >= 2 * USUAL_WIDTH) {
        struct text head = take_fitting(&text, room / 2);
        while (left > room)
            left -= take_width(&text);
        escape_terminal(out, head);
        buffer_add(out, ELLIPSIS);
        escape_terminal(out, text);
    }
}

void svg_add_text(struct buffer *out, double x, double y, const char *attributes, struct text text)
{
    buffer_printf(out, "<text x=\"%.1f\" y=\"%.1f\"%s>", x, y, attributes);
    svg_escape(out, text);
    buffer_add(out, TEXT("</text>\n"));
}

void svg_add_cut_text(struct buffer *out, double x, double y, const char *attributes,
                      struct text text, double width)
{
    struct buffer cut = {};

    if (svg_text_width(text) <= width) {
        svg_add_text(out, x, y, attributes, text);
        return;
    }
    svg_cut_text(&cut, text, width);
    buffer_add(out, TEXT("<g>"));
    svg_add_tooltip(out, text);
    svg_add_text(out, x, y, attributes, buffer_text(&cut));
    buffer_add(out, TEXT("</g>\n"));
    buffer_release(&cut);
}

void svg_add_tooltip(struct buffer *out, struct text text)
{
    buffer_add(out, TEXT("<title>"));
    svg_escape(out, text);
    buffer_add(out, TEXT("</title>"));
}

void svg_add_heading(struct buffer *out, double x, double top, double width, struct text text)
{
    svg_add_cut_text(out, x + width / 2, top + SVG_FONT_SIZE,
                     SVG_CENTRED SVG_BOLD " font-size=\"15\"", text, width / SVG_HEADING_GROWTH);
}
