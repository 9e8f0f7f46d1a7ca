#include "common/report/svg.h"

#include <unistd.h>

#include "common/io/diag.h"
#include "common/io/output.h"
#include "common/number/number.h"
#include "common/report/svg_text.h"

enum { LEAST_WIDTH = 200, GREATEST_WIDTH = 100000 };

const char *const SVG_PALETTE[SVG_COLOUR_COUNT] = {"#0072b2", "#e69f00", "#009e73", "#d55e00",
                                                   "#56b4e9", "#cc79a7", "#f0e442"};

int svg_parse_width(const char *argument, int otherwise)
{
    uint64_t width;

    if (!argument)
        return otherwise;
    if (!number_parse_unsigned(text_from(argument), &width) || width < LEAST_WIDTH ||
        width > GREATEST_WIDTH)
        diag_die_usage("--width takes pixels from 200 to 100000, not '%s'", argument);
    return (int)width;
}

void svg_refuse_terminal(void)
{
    if (isatty(STDOUT_FILENO))
        diag_die_usage("a terminal cannot show SVG; redirect the output, as with > picture.svg");
}

void svg_check_usage(bool writes_svg, const char *title, const char *width)
{
    if (writes_svg)
        svg_refuse_terminal();
    else if (title || width)
        diag_die_usage("%s is only for -f svg", title ? "--title" : "--width");
}

void svg_open(struct buffer *out, int width, double height, struct text name)
{
    buffer_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%.0f\" "
                  "viewBox=\"0 0 %d %.0f\" font-family=\"Helvetica,Arial,sans-serif\" "
                  "font-size=\"%d\" fill=\"" SVG_INK "\">\n",
                  width, height, width, height, SVG_FONT_SIZE);
    svg_add_tooltip(out, name);
    buffer_add(out, TEXT("\n<rect width=\"100%\" height=\"100%\" fill=\"" SVG_PAPER "\"/>\n"));
}

void svg_close(struct buffer *out)
{
    buffer_add(out, TEXT("</svg>\n"));
}

void svg_print(int width, double height, struct text name, struct text body)
{
    svg_open(output_buffer(), width, height, name);
    output_write(body);
    svg_close(output_buffer());
}

/* Takes one word off `rest`, and as many more as fit. */
static struct text take_heading_line(struct text *rest, double room)
{
    struct text line = text_take_word(rest);

    for (struct text after = *rest; after.length; *rest = after) {
        struct text longer = text_between(line.data, text_end(text_take_word(&after)));
        if (svg_text_width(longer) * SVG_HEADING_GROWTH > room)
            break;
        line = longer;
    }
    return line;
}

double svg_add_title(struct buffer *out, int width, const char *title)
{
    double top = SVG_MARGIN, room = width - 2 * SVG_MARGIN;
    struct text rest = text_trim(text_from(title ? title : ""));

    if (!rest.length)
        return top;
    for (; rest.length; top += SVG_LINE_HEIGHT)
        svg_add_heading(out, SVG_MARGIN, top, room, take_heading_line(&rest, room));
    return top - SVG_LINE_HEIGHT + SVG_HEADING_HEIGHT;
}

void svg_add_line(struct buffer *out, double x1, double y1, double x2, double y2, const char *ink,
                  const char *attributes)
{
    buffer_printf(out,
                  "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"%s\" "
                  "shape-rendering=\"crispEdges\"%s/>\n",
                  x1, y1, x2, y2, ink, attributes);
}
