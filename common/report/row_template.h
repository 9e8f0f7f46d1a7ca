/*
 * For a long table whose rows differ mostly in their last cell, a number: the other cells are
 * written once into a template, and from then on only copied.
 */
#ifndef COMMON_REPORT_ROW_TEMPLATE_H
#define COMMON_REPORT_ROW_TEMPLATE_H

#include "common/io/output.h"
#include "common/report/table.h"

/* Templates serve the formats for programs, from the second row on. */
static inline bool row_template_serves(const struct table *table)
{
    return table->row_count && !table_is_for_people(table);
}

/* A stand-in for the table. Add all cells but the last to it, and then call row_template_end. */
static inline struct table row_template_begin(const struct table *table, struct buffer *out)
{
    struct table draft = *table;

    out->length = 0;
    draft.out = out;
    return draft;
}

/* The template, which lies in `out`. */
static inline struct text row_template_end(struct table *draft)
{
    return buffer_text(table_begin_number(draft));
}

/* Adds a row. Both texts are padded (scan.h). */
static inline void row_template_add_row(struct table *table, struct text template,
                                        struct text number)
{
    char *room = buffer_reserve(table->out, template.length + number.length + 1);

    *scan_copy(scan_copy(room, template), number) = table->format == TABLE_JSON ? '}' : '\n';
    table->out->length += template.length + number.length + 1;
    table->row_count++;
    output_drain();
}

#endif
