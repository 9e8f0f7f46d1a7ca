/* A table for people, with its figures made readable. It is held whole until it can be laid out. */
#ifndef COMMON_REPORT_DISPLAY_H
#define COMMON_REPORT_DISPLAY_H

#include "common/base/arena.h"
#include "common/base/escape.h"
#include "common/base/memory.h"
#include "common/report/column.h"

/* All text in a display is printable. */
struct display_column {
    struct text heading;
    enum column_kind kind;
    size_t widest_cell;
};

struct display_cell {
    const char *text;
    uint32_t length, width, column;
};

struct display_row {
    size_t first_cell, cell_count;
    enum table_tone tone;
    const char *remark; /* or null */
};

/* A display starts zeroed. */
struct display {
    struct text title;
    ARRAY(struct display_column) columns;
    ARRAY(struct display_row) rows;
    ARRAY(struct display_cell) cells; /* row by row, without the empty ones */
    ARRAY(struct text) notes;
    size_t widest_remark;
    struct arena texts;

    struct buffer cell;     /* the cell under way, as a program would get it */
    struct display_row row; /* the row under way */
    double unit_scale;      /* of that row's measures, or 0 if it has no known unit */
    enum column_kind unit_kind;
};

/* A printable copy of `text` that lasts as long as the display. */
struct text display_keep(struct display *display, struct text text);

/* Returns whether the unit is a known one. */
bool display_set_unit(struct display *display, struct text unit);

void display_end_cell(struct display *display, size_t column);
void display_end_row(struct display *display);

const struct display_cell *display_cell_at(const struct display *display, size_t row,
                                           size_t column);

static inline struct text display_cell_text(const struct display_cell *cell)
{
    return (struct text){cell->text, cell->length};
}

/* False for a column that is empty in every row of a table that has rows. */
static inline bool display_shows_column(const struct display *display, size_t column)
{
    return display->columns.items[column].widest_cell || !display->rows.count;
}

void display_release(struct display *display);

#endif
