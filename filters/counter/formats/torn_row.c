#include "filters/counter/formats/torn_row.h"

enum { FIGURE_COUNT = 6 };

static const struct notice GROWN_NAME = {
    "this header is the one before with more text in front; if that is a torn row, remove it"};

bool torn_row_ends_in_header(struct text line)
{
    return text_ends_with(line, TEXT("\tcount\tmissing\ttotal\tmin\tmax\tsumsq")) ||
           text_ends_with(line, TEXT(",\"count\",\"missing\",\"total\",\"min\",\"max\",\"sumsq\""));
}

/* The number of cells in the next line if that is a whole merged row, and else 0. */
static size_t width_of_next_row(struct table_reader *table, char separator)
{
    struct text line = input_peek_lines(table->input, 1);
    struct cells *cells = &table->candidate;

    if (!text_drop_suffix(&line, TEXT("\n")) ||
        cells_split(cells, line, (struct dialect){separator, separator == ','}) != CELLS_SPLIT ||
        cells->list.count <= FIGURE_COUNT)
        return 0;
    return text_is_all(cells->list.items[cells->list.count - FIGURE_COUNT], is_digit)
               ? cells->list.count
               : 0;
}

/* The last `count` cells of the line. The first of them may begin with part of a torn one. */
static struct text last_cells(struct text line, char separator, size_t count)
{
    struct text gap = separator == ',' ? TEXT("\",\"") : TEXT("\t"), rest = line;
    const char *start = text_end(line);

    for (; count > 1 && (start = scan_find_last(rest, gap)); count--)
        rest = text_between(rest.data, start);
    if (!start)
        return line;
    start = memrchr(rest.data, *gap.data, rest.length);
    return start ? text_between(start + (separator == '\t'), text_end(line)) : line;
}

static bool is_figure_byte(char byte)
{
    return is_digit(byte) || byte == '.' || byte == '-';
}

/*
 * TSV does not show where a torn cell ends and a name begins, unless the name is known or the cell
 * a figure.
 */
static struct text without_torn_cell(const struct keyed_table *keyed, struct text header,
                                     bool is_in_figure)
{
    struct text cell = text_between(header.data, scan_until_either(header, '\t', '\t'));

    if (is_in_figure) {
        text_take_while(&header, is_figure_byte);
        return header;
    }
    for (size_t length = MIN(cell.length, LABEL_NAME_LIMIT); length; length--)
        if (map_find(&keyed->plan.labels->by_name, text_after(cell, cell.length - length)))
            return text_after(header, cell.length - length);
    diag_die_at(keyed->table.input->name, keyed->table.line_number,
                "a torn row is fused to the next header; remove it, and keep the header");
}

/*
 * Whether the line is the current header with text in front of its first name. That text may be
 * all that is left of a row, but a whole store may have "name" and then "testname" too.
 */
static bool has_grown_name(const struct keyed_table *keyed, struct text line)
{
    struct text name = text_between(line.data, scan_until_either(line, '\t', '\t')), front = line;

    if (!text_drop_suffix(&front, buffer_text(&keyed->table.header_line)) || !front.length ||
        front.length >= name.length)
        return false;
    return !map_find(&keyed->plan.labels->by_name, name) &&
           !text_has(TEXT("_-."), text_end(front)[-1]);
}

/* The same in CSV, for a row that was torn just after its first cell: "a" and then "name". */
static bool has_grown_quoted_name(const struct table_reader *table, struct text line)
{
    return text_drop_suffix(&line, buffer_text(&table->header_line)) &&
           text_ends_with(line, TEXT("\""));
}

/* Whether the line is sound CSV with so many cells. */
static bool has_width(struct table_reader *table, struct text line, size_t width)
{
    return cells_split(&table->candidate, line, (struct dialect){',', true}) == CELLS_SPLIT &&
           table->candidate.list.count == width;
}

/* The header that follows a torn row on this line, or the whole line if there is no torn row. */
static struct text find_fused_header(struct keyed_table *keyed, struct text line)
{
    struct table_reader *table = &keyed->table;
    char separator = text_ends_with(line, TEXT("\"")) ? ',' : '\t';
    size_t width = width_of_next_row(table, separator);

    if (separator == '\t' && has_grown_name(keyed, line))
        reading_note(keyed->reading, &GROWN_NAME, table->line_number);
    if (!width)
        return line;
    if (separator == ',' && has_width(table, line, width)) {
        if (has_grown_quoted_name(table, line))
            reading_note(keyed->reading, &GROWN_NAME, table->line_number);
        return line;
    }
    struct text header = last_cells(line, separator, width);
    bool lacks_counter = width == FIGURE_COUNT + 1 && header.data[strlen("counter")] != '\t';
    if (separator == ',' || (header.data == line.data && !lacks_counter))
        return header;
    size_t torn_column = scan_count(text_between(line.data, header.data), '\t');
    return without_torn_cell(keyed, header, torn_column + FIGURE_COUNT >= table->names.count);
}

static const char *explain(const struct table_reader *table, const char *problem)
{
    if (text_ends_with(table->line, TEXT("value")))
        return "the row is torn, or else a table of values begins here, which needs a file of its "
               "own";
    return table->cells.list.count < table->names.count ? TORN_ROW_PROBLEM : problem;
}

void torn_row_reject(struct keyed_table *keyed, const char *problem)
{
    struct table_reader *table = &keyed->table;
    struct buffer copy = {};

    if (*table->line.data == '#' || !torn_row_ends_in_header(table->line)) {
        keyed_table_reject(keyed, explain(table, problem));
        return;
    }
    /* Looking at the next line may move this one. */
    buffer_set(&copy, table->line);
    struct text line = table->line = buffer_text(&copy), header = find_fused_header(keyed, line);
    if (header.length == line.length) {
        keyed_table_reject(keyed, TORN_ROW_PROBLEM);
    } else {
        bad_records_reject(&keyed->reading->bad_records, table->input, table->line_number,
                           "a torn row is fused to the next header; remove it, or use --skip-bad");
        keyed_table_adopt(keyed, header);
    }
    buffer_release(&copy);
}
