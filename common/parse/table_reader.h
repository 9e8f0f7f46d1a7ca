/*
 * Tables as programs, scripts and spreadsheets save them: TSV, or CSV with commas or semicolons.
 * A limit or an ambiguous table ends the run. The problem of a single row comes back as words that
 * last until the next call.
 */
#ifndef COMMON_PARSE_TABLE_READER_H
#define COMMON_PARSE_TABLE_READER_H

#include "common/base/map.h"
#include "common/io/input.h"
#include "common/parse/cells.h"

enum { TABLE_TITLE_LINES = 64, NO_COLUMN = -1 };

/* What a header must be like. */
struct header_rule {
    const char *const *names; /* that it must have, in lower case; ends in null */
    bool splits_at_blanks;    /* if it has no other separator */
    bool is_ours; /* our TSV does not quote, so quotes in it are text unless all cells have them */
    bool (*is_data)(struct text line); /* knows more lines that are no titles; may be null */
};

/* How the rows under the current header are written. Each line is 0 until there is such a row. */
struct table_habits {
    uint64_t row_count;
    uint64_t decimal_comma_line, decimal_point_line;
    uint64_t hash_line, plain_line; /* of good rows that begin with # and that do not */
    size_t fewest_cells;
    uint64_t split_number_line; /* of a row that has spare cells, which may come from 1,234 */
    size_t split_number_cells;
};

struct table_reader {
    struct input *input;
    bool (*is_header)(struct text line); /* if set, such a line ends a quote that is still open */

    ARRAY(struct text) names; /* of the columns, in lower case */
    struct dialect dialect;

    /* The latest row. Unless it has a problem, there is a cell for each column. */
    struct cells cells;
    struct text line; /* as written, trimmed at its end */
    uint64_t line_number;
    const char *problem;

    struct map columns;
    struct cells candidate;
    struct buffer header_line, joined_lines, number, message;
    struct table_habits seen;
};

static inline struct table_reader table_reader_new(struct input *input)
{
    return (struct table_reader){.input = input};
}

/* Whether padded `line` is such a header. If so, it governs the rows from now on. */
bool table_reader_adopt_header(struct table_reader *reader, struct text line,
                               const struct header_rule *rule);

/* Seeks the header in `lines` and adopts it. Returns its line, whose `data` is null if none. */
struct text table_reader_locate_header(struct table_reader *reader, struct text lines,
                                       const struct header_rule *rule);

/* Takes the header and the titles above it, or else nothing. Data among the titles ends the run. */
bool table_reader_find_header(struct table_reader *reader, const struct header_rule *rule);

/* The index of the column with this lower-case name, or NO_COLUMN. Two such columns end the run. */
int table_reader_column(const struct table_reader *reader, struct text name);

/* Reads the next row that is not blank, good or bad. Returns false at the end. */
bool table_reader_next(struct table_reader *reader);

/*
 * Call it for each row that is going to count. It ends the run if the table's rows disagree in a
 * way that hides a wrong number: only some begin with #, or only some have a cell to spare.
 */
void table_reader_accept(struct table_reader *reader);

/* Whether the latest row is the header once more, to the letter. */
static inline bool table_reader_repeats_header(const struct table_reader *reader)
{
    return text_equals(reader->line, buffer_text(&reader->header_line));
}

/* Adopts the latest row, a bad one, if it is the header of another table that was joined on. */
bool table_reader_follow_header(struct table_reader *reader, const struct header_rule *rule);

static inline struct text table_reader_cell(const struct table_reader *reader, int column)
{
    return reader->cells.list.items[column];
}

/* For table_reader_number. */
struct text table_reader_mend_comma(struct table_reader *reader, struct text cell);

/*
 * A cell that should hold a number, trimmed and with a decimal comma made a point. It is padded,
 * and lasts until the next call. A table that has both 1.2 and 3,4 is ambiguous and ends the run.
 */
static inline struct text table_reader_number(struct table_reader *reader, int column)
{
    struct text cell = text_trim(table_reader_cell(reader, column));
    return reader->dialect.separator == ';' ? table_reader_mend_comma(reader, cell) : cell;
}

/* Says why that cell is no decimal: thousands separators, a second header row, and so on. */
const char *table_reader_explain(struct table_reader *reader, int column);

void table_reader_release(struct table_reader *reader);

#endif
