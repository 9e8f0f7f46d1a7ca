/*
 * What every SVG picture needs: the document around it, its options, and its colours.
 *
 * A picture is drawn in dark ink on its own white paper, so it reads on light and dark pages and
 * prints as it is. Lengths are pixels, and y points down.
 */
#ifndef COMMON_REPORT_SVG_H
#define COMMON_REPORT_SVG_H

#include "common/base/buffer.h"

constexpr int SVG_MARGIN = 16;
constexpr int SVG_LINE_HEIGHT = 20;

#define SVG_PAPER "#fff"
#define SVG_INK "#222"
#define SVG_FAINT_INK "#666"
#define SVG_GRID_INK "#e2e4e8"

/* Okabe and Ito's colours, which colour-blind readers can tell apart, neighbours most of all. */
enum svg_colour {
    SVG_BLUE,
    SVG_ORANGE,
    SVG_GREEN,
    SVG_VERMILION,
    SVG_SKY,
    SVG_PURPLE,
    SVG_YELLOW,
    SVG_COLOUR_COUNT
};
extern const char *const SVG_PALETTE[SVG_COLOUR_COUNT];

/* Rows of a cli_option table. Each target is a string that starts as null. */
#define SVG_TITLE_OPTION(target)                                                                   \
    {0, "title", "a heading for the picture", "TEXT", .string = (target)}
#define SVG_WIDTH_OPTION(target)                                                                   \
    {0, "width", "the width of the picture", "PIXELS", .string = (target)}

/* The argument of --width, from 200 to 100,000, or `otherwise` if it is null. Else bad usage. */
int svg_parse_width(const char *argument, int otherwise);

/* Bad usage if stdout is a terminal. Call it before reading any input. */
void svg_refuse_terminal(void);

/* The same if `writes_svg`. If not, it is bad usage to give --title or --width an argument. */
void svg_check_usage(bool writes_svg, const char *title, const char *width);

/* Opens a document. `name` may be any bytes; browsers show it in the tab, not in the picture. */
void svg_open(struct buffer *out, int width, double height, struct text name);
void svg_close(struct buffer *out);

/* Writes a whole document to stdout, for a picture whose height is known once it is drawn. */
void svg_print(int width, double height, struct text name, struct text body);

/* Draws the argument of --title, if not null, on as many lines as it needs. Returns the y below. */
double svg_add_title(struct buffer *out, int width, const char *title);

/* A straight line, one pixel wide. `attributes` is "", or markup that starts with a blank. */
#define SVG_DASHED " stroke-dasharray=\"4 3\""
void svg_add_line(struct buffer *out, double x1, double y1, double x2, double y2, const char *ink,
                  const char *attributes);

#endif
