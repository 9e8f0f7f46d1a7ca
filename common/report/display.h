/* The table for people: table.c gathers readable cells here, and has them laid out at the end. */
#ifndef COMMON_REPORT_DISPLAY_H
#define COMMON_REPORT_DISPLAY_H

#include "common/base/arena.h"
#include "common/base/memory.h"
#include "common/report/column.h"

struct display_cell {
    const char *text; /* printable */
    uint32_t length, width;
};

struct display_remark {
    enum table_tone tone;
    const char *words; /* or NULL */
};

/* A display starts zeroed. */
struct display {
    struct buffer cell;           /* the cell under way, as the other formats would have it */
    struct display_remark remark; /* of the row under way */
    double unit_scale;            /* the same; 0 for no known unit */
    enum column_kind unit_kind;

    ARRAY(struct display_cell) cells; /* row by row */
    ARRAY(struct display_remark) remarks;
    struct arena texts;
};

static inline struct text display_cell_text(const struct display_cell *cell)
{
    return (struct text){cell->text, cell->length};
}

bool display_set_unit(struct display *display, struct text unit);
void display_end_cell(struct display *display, enum column_kind kind);
void display_end_row(struct display *display);
void display_release(struct display *display);

#endif
