/*
 * Tables as programs, scripts and spreadsheets save them: TSV, or CSV with commas or semicolons.
 * It prints nothing. A problem comes back as words that last until the next call.
 */
#ifndef COMMON_TABLE_READER_H
#define COMMON_TABLE_READER_H

#include "common/cells.h"
#include "common/input.h"
#include "common/map.h"

enum { TABLE_TITLE_LINES = 64, NO_COLUMN = -1 };

/* What a header must be like. */
struct header_rule {
    const char *const *names; /* that it must have, in lower case; ends in NULL */
    bool splits_at_blanks;    /* if it has no other separator */
    bool is_ours; /* our TSV does not quote, so quotes in it are text unless all cells have them */
};

/* It starts zeroed but for `input`. */
struct table_reader {
    struct input *input;

    ARRAY(struct text) names; /* of the columns, in lower case */
    struct dialect dialect;

    /* The latest row. Without a problem it has a cell for each column, and maybe empty ones more.
     */
    struct cells cells;
    struct text line; /* as written, trimmed at its end */
    uint64_t line_number;
    const char *problem;

    struct map columns;
    struct cells candidate;
    struct buffer joined_lines, number, message;
    uint64_t rows_since_header, decimal_comma_line, grouping_point_line;
};

/* Whether padded `line` is such a header. If so, it governs the rows from now on. */
bool table_reader_adopt_header(struct table_reader *reader, struct text line,
                               const struct header_rule *rule);

/*
 * Seeks the header in the next TABLE_TITLE_LINES lines, and takes it with the titles above it. If
 * there is none, or a line above it looks like one of its rows, it takes nothing and returns false.
 */
bool table_reader_find_header(struct table_reader *reader, const struct header_rule *rule);

/* The index of the column with this lower-case name, or NO_COLUMN. Two such columns end the run. */
int table_reader_column(const struct table_reader *reader, struct text name);

/* Reads the next row that is not blank, good or bad. Returns false at the end. */
bool table_reader_next(struct table_reader *reader);

static inline struct text table_reader_cell(const struct table_reader *reader, int column)
{
    return reader->cells.list.items[column];
}

/*
 * A cell that should hold a number, trimmed and with a decimal comma made a point. It is padded,
 * and lasts until the next call. A file that has both 1.234 and 5,6 is ambiguous and ends the run.
 */
struct text table_reader_number(struct table_reader *reader, int column);

/* Says why that cell is no decimal: thousands separators, a second header row, and so on. */
const char *table_reader_explain(struct table_reader *reader, int column);

void table_reader_release(struct table_reader *reader);

#endif
