#include "common/parse/table_reader.h"

#include "common/io/diag.h"
#include "common/number/decimal.h"

static bool has_number(const struct cells *cells)
{
    for (size_t i = 0; i < cells->list.count; i++)
        if (cell_starts_like_number(cells->list.items[i]))
            return true;
    return false;
}

/*
 * Gathers lines until the quotes pair up or a header comes, and splits the record that they make.
 */
static enum cells_result split_joined_lines(struct table_reader *reader)
{
    struct buffer *joined = &reader->joined_lines;
    size_t quotes = 1;

    buffer_set(joined, text_between(reader->line.data, scan_for(text_end(reader->line), '\n')));
    for (struct text line; quotes % 2 && input_next_line(reader->input, &line);) {
        if (reader->is_header && reader->is_header(line)) {
            input_put_back(reader->input, line);
            break;
        }
        if (joined->length + line.length > INPUT_LINE_LIMIT)
            diag_die_at(reader->input->name, reader->line_number,
                        "a quoted cell is longer than the limit of 64 MiB; is a quote missing?");
        buffer_add_byte(joined, '\n');
        buffer_add(joined, line);
        quotes += scan_count(line, '"');
    }
    reader->line = text_trim_end(buffer_text(joined));
    return cells_split(&reader->cells, reader->line, reader->dialect);
}

/* Our own TSV ends in a bare number. A quote or blank there shows that all cells may have them. */
static enum cells_result split_line(struct cells *cells, struct text line, struct dialect dialect)
{
    dialect.quotes |= text_ends_with(line, TEXT("\""));
    enum cells_result result = cells_split(cells, line, dialect);
    const struct text *list = cells->list.items;
    size_t count = cells->list.count;

    if (dialect.trims || count < 2 || !text_starts_with(list[count - 1], TEXT(" ")) ||
        !text_starts_with(list[1], TEXT(" ")))
        return result;
    dialect.trims = true;
    return cells_split(cells, line, dialect);
}

static const char *explain_quotes(struct table_reader *reader, enum cells_result result)
{
    if (reader->input->line > reader->line_number)
        return buffer_format(&reader->message,
                             "a quote that opens here runs on to line %" PRIu64 "; is one missing?",
                             reader->input->line);
    return result == CELLS_QUOTE_OPEN ? "a quote is never closed"
                                      : "text follows a closing quote; double the inner quotes";
}

/* Between blanks, two words in angle brackets are one cell, such as <not counted>. */
static void join_bracketed_words(struct cells *cells)
{
    struct text *list = cells->list.items;
    size_t kept = 0;

    for (size_t i = 0; i < cells->list.count; i++) {
        if (kept && *list[kept - 1].data == '<' && !text_has(list[kept - 1], '>') &&
            text_ends_with(list[i], TEXT(">")))
            list[kept - 1] = text_between(list[kept - 1].data, text_end(list[i]));
        else
            list[kept++] = list[i];
    }
    cells->list.count = kept;
}

static const char *split_row(struct table_reader *reader, struct text whole_line)
{
    struct cells *cells = &reader->cells;
    enum cells_result result = split_line(cells, reader->line, reader->dialect);

    if (result == CELLS_QUOTE_OPEN && *reader->line.data != '#')
        result = split_joined_lines(reader);
    if (result == CELLS_TOO_MANY)
        cells_refuse_width(reader->input->name, reader->line_number);
    if (result != CELLS_SPLIT)
        return explain_quotes(reader, result);
    if (reader->dialect.separator == ' ' && cells->list.count > reader->names.count)
        join_bracketed_words(cells);
    if (reader->dialect.separator == '\t')
        for (size_t at = reader->line.length; at < whole_line.length; at++)
            if (whole_line.data[at] == '\t' && cells->list.count < reader->names.count)
                *ARRAY_PUSH(&cells->list) = (struct text){whole_line.data, 0};
    return nullptr;
}

static const char *check_width(struct table_reader *reader)
{
    size_t width = reader->names.count, count = reader->cells.list.count;
    bool commas = reader->dialect.separator == ',';

    if (count == width || (count > width && cells_count_filled(&reader->cells) <= width))
        return nullptr;
    return buffer_format(
        &reader->message, "the row has %zu cell%s and the header %zu%s", count, plural(count),
        width,
        count > width && commas ? "; a thousands separator or decimal comma splits a number" : "");
}

bool table_reader_next(struct table_reader *reader)
{
    for (struct text line; input_next_line(reader->input, &line);) {
        reader->line = text_trim_end(line);
        reader->line_number = reader->input->line;
        if (!reader->line.length)
            continue;
        reader->problem = split_row(reader, line);
        if (!reader->problem && !cells_count_filled(&reader->cells))
            continue;
        if (!reader->problem)
            reader->problem = check_width(reader);
        reader->seen.row_count++;
        return true;
    }
    return false;
}

/* Whether two neighbouring cells may be one number that a comma has split. */
static bool may_have_split_number(const struct cells *cells)
{
    for (size_t i = 1; i < cells->list.count; i++) {
        struct text left = cells->list.items[i - 1], right = cells->list.items[i];
        text_drop_prefix(&left, TEXT("-"));
        if (text_is_all(left, is_digit) && right.length && is_digit(*right.data) &&
            right.data == text_end(left) + 1)
            return true;
    }
    return false;
}

static void check_spare_cells(struct table_reader *reader)
{
    struct table_habits *seen = &reader->seen;
    size_t count = reader->cells.list.count;

    seen->fewest_cells = seen->fewest_cells ? MIN(seen->fewest_cells, count) : count;
    if (count > MAX(reader->names.count, seen->split_number_cells) &&
        may_have_split_number(&reader->cells)) {
        seen->split_number_line = reader->line_number;
        seen->split_number_cells = count;
    }
    if (seen->split_number_cells > seen->fewest_cells)
        diag_die_at(reader->input->name, seen->split_number_line,
                    "the row has more cells than others; a thousands separator or decimal comma "
                    "splits a number, or else remove the last comma");
}

void table_reader_accept(struct table_reader *reader)
{
    struct table_habits *seen = &reader->seen;
    const char *first = reader->line.data;

    while (*first == ' ')
        first++;
    *(*first == '#' ? &seen->hash_line : &seen->plain_line) = reader->line_number;
    if (seen->hash_line && seen->plain_line)
        diag_die_at(reader->input->name, seen->hash_line,
                    "this row begins with #, unlike line %" PRIu64
                    "; if it is commented out, remove it, and to keep it, quote the cell or, in "
                    "TSV, put another column first",
                    seen->plain_line);
    if (reader->dialect.separator == ',')
        check_spare_cells(reader);
}

struct text table_reader_mend_comma(struct table_reader *reader, struct text cell)
{
    struct table_habits *seen = &reader->seen;
    const char *sign = scan_until_either(cell, ',', '.');

    if (sign == text_end(cell))
        return cell;
    buffer_set(&reader->number, cell);
    reader->number.data[sign - cell.data] = '.';
    if (!decimal_is_well_formed(buffer_text(&reader->number)))
        return cell;
    *(*sign == ',' ? &seen->decimal_comma_line : &seen->decimal_point_line) = reader->line_number;
    if (seen->decimal_comma_line && seen->decimal_point_line)
        diag_die_at(reader->input->name, seen->decimal_point_line,
                    "a number has a point here and one on line %" PRIu64
                    " a comma, so either may be a thousands separator; write plain digits",
                    seen->decimal_comma_line);
    return buffer_text(&reader->number);
}

const char *table_reader_explain(struct table_reader *reader, int column)
{
    struct text name = reader->names.items[column];
    struct text cell = text_trim(table_reader_cell(reader, column));

    if (text_equals_any_case(cell, name) ||
        (reader->seen.row_count == 1 && !has_number(&reader->cells)))
        return buffer_format(
            &reader->message,
            "%.*s '%.*s' is not a number; if this is a second header row, remove it",
            TEXT_SHOWN(name), TEXT_SHOWN(cell));
    return buffer_format(&reader->message, "%.*s '%.*s' %s", TEXT_SHOWN(name), TEXT_SHOWN(cell),
                         decimal_explain(cell));
}

void table_reader_release(struct table_reader *reader)
{
    free(reader->names.items);
    cells_release(&reader->cells);
    cells_release(&reader->candidate);
    map_release(&reader->columns);
    buffer_release(&reader->header_line);
    buffer_release(&reader->joined_lines);
    buffer_release(&reader->number);
    buffer_release(&reader->message);
}
