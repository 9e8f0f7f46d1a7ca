/* Users' text, appended to a buffer so that it stays text wherever it goes. */
#ifndef COMMON_BASE_ESCAPE_H
#define COMMON_BASE_ESCAPE_H

#include "common/base/buffer.h"

/* TAB, LF, CR and backslash become \t \n \r \\. */
void escape_tsv(struct buffer *out, struct text text);

/* In double quotes, with an apostrophe before what a spreadsheet would run as a formula. */
void escape_csv(struct buffer *out, struct text text);

/* Takes off the apostrophe that escape_csv put on. */
struct text escape_csv_unguard(struct text text);

/* In double quotes. Invalid UTF-8 becomes U+FFFD. */
void escape_json(struct buffer *out, struct text text);

/* Printable text, as the content of an element in SVG or in a Graphviz label. */
void escape_markup(struct buffer *out, struct text printable);

/* Printable text, as a cell of a table in GitHub's Markdown. */
void escape_markdown(struct buffer *out, struct text printable);

/* Printable UTF-8: every other byte becomes \xNN. */
void escape_terminal(struct buffer *out, struct text text);

#endif
