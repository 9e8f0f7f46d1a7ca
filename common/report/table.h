/*
 * Rows to stdout, as TSV, CSV or JSON for programs, or aligned or in Markdown for people.
 *
 * Start, add the columns, add cells from left to right, and finish. A row ends with its last
 * cell. TSV, CSV and JSON are streamed, so add no cell before the result is sure.
 */
#ifndef COMMON_REPORT_TABLE_H
#define COMMON_REPORT_TABLE_H

#include "common/base/memory.h"
#include "common/number/decimal.h"
#include "common/report/column.h"

enum table_format {
    TABLE_UNCHOSEN = -1,
    TABLE_PEOPLE,
    TABLE_TSV,
    TABLE_CSV,
    TABLE_JSON,
    TABLE_MARKDOWN
};

/* A filter with formats of its own lists them after these, and numbers them on from here. */
#define TABLE_FORMAT_NAMES "table", "tsv", "csv", "json", "markdown"
enum { TABLE_FORMAT_COUNT = TABLE_MARKDOWN + 1 };
extern const char *const TABLE_FORMATS[];

/* The row of a cli_option table. `target` is an int that starts as TABLE_UNCHOSEN. */
#define TABLE_FORMAT_OPTION(target, names)                                                         \
    {'f', "format", "the form of the output; on a terminal the default is table",                  \
     .choice = (target), .choices = (names)}

struct table_column {
    struct text name;
    struct buffer lead; /* what goes before each of its cells in a streamed format */
};

struct table {
    enum table_format format;
    ARRAY(struct table_column) columns;
    size_t next_column;
    uint64_t row_count;
    struct buffer *out;
    struct display *display; /* the rows, held back for people; private to this folder */
};

/* If `format` is TABLE_UNCHOSEN, a terminal gets TABLE_PEOPLE and anything else `piped`. */
void table_start(struct table *table, int format, enum table_format piped);

/* `name` must outlive the table. */
void table_add_column(struct table *table, struct text name, enum column_kind kind);

void table_add_text(struct table *table, struct text text);
void table_add_undefined(struct table *table);

/* Text, but undefined if it is empty. */
void table_add_label(struct table *table, struct text text);

void table_add_integer(struct table *table, int128 value);
void table_add_decimal(struct table *table, struct decimal value);

/* value / 10^places, with all its places. */
void table_add_fixed(struct table *table, int128 value, unsigned places);

/* "%.*f" and "%.*g". NaN and the infinities are undefined. */
void table_add_double(struct table *table, double value, unsigned places);
void table_add_significant(struct table *table, double value, unsigned digits);

static inline double share_of(double part, double total)
{
    return total == 0 ? 0 : part / total;
}

/* That share, as "%.6f". */
void table_add_share(struct table *table, double part, double total);

/* For any other number: append its digits to the buffer that this returns, then end the cell. */
struct buffer *table_begin_number(struct table *table);
void table_end_cell(struct table *table);

/* Whether people read the table, so that figures are rounded and the layout is free. */
static inline bool table_is_for_people(const struct table *table)
{
    return table->display != nullptr;
}

/*
 * For people only, before a row's first cell: the unit of its measures, as "ns" or "bytes".
 * Returns whether the measures will show that unit, so that no other cell needs to.
 */
bool table_set_unit(struct table *table, struct text unit);

/* For people only, before a row's first cell: a few words after it. `remark` must stay valid. */
void table_set_remark(struct table *table, enum table_tone tone, const char *remark);

/* For people only: a line above the table, and any number of lines below it. Both are copied. */
void table_set_title(struct table *table, struct text title);
void table_add_note(struct table *table, struct text note);

/* Prints what is left, and the header if there was no row, and frees the table. */
void table_finish(struct table *table);

#endif
