/*
 * Text in SVG pictures. Every function takes any bytes: what cannot be printed is shown as \xNN,
 * and markup stays text.
 */
#ifndef COMMON_REPORT_SVG_TEXT_H
#define COMMON_REPORT_SVG_TEXT_H

#include "common/base/buffer.h"

constexpr int SVG_FONT_SIZE = 12;
constexpr int SVG_HEADING_HEIGHT = 28;

constexpr double SVG_HEADING_GROWTH = 1.25; /* a heading's width over svg_text_width */

/* Attributes for svg_add_text, which may be joined: SVG_CENTRED SVG_BOLD. */
#define SVG_LEFT ""
#define SVG_CENTRED " text-anchor=\"middle\""
#define SVG_RIGHT " text-anchor=\"end\""
#define SVG_BOLD " font-weight=\"bold\""

/* Appends the content of an element, or the value of an attribute in double quotes. */
void svg_escape(struct buffer *out, struct text text);

/* The pixels that text fills at SVG_FONT_SIZE. It is a generous guess: the viewer has the font. */
double svg_text_width(struct text text);

/* Appends printable text that fits `width`: all of it, or its start and end around "…", or none. */
void svg_cut_text(struct buffer *out, struct text text, double width);

/* A <text> element whose baseline is at y. `attributes` is markup that starts with a blank. */
void svg_add_text(struct buffer *out, double x, double y, const char *attributes, struct text text);

/* The same, cut to `width`. If that loses anything, a tooltip has the whole text. */
void svg_add_cut_text(struct buffer *out, double x, double y, const char *attributes,
                      struct text text, double width);

/* A <title> element, which is the tooltip of the element that it is in. */
void svg_add_tooltip(struct buffer *out, struct text text);

/* A picture's heading, centred in `width` from x on, and SVG_HEADING_HEIGHT high from `top`. */
void svg_add_heading(struct buffer *out, double x, double top, double width, struct text text);

#endif
