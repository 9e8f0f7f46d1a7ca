#include "common/parse/table_reader.h"

#include "common/io/diag.h"
#include "common/number/decimal.h"

struct column_place {
    int index;
    bool repeated;
};

DIAG_PRINTF(2) static const char *say(struct table_reader *reader, const char *format, ...)
{
    va_list arguments;
    reader->message.length = 0;
    va_start(arguments, format);
    buffer_vprintf(&reader->message, format, arguments);
    va_end(arguments);
    return buffer_string(&reader->message);
}

/* The number of cells up to the last that is not blank. */
static inline size_t count_filled(const struct cells *cells)
{
    size_t count = cells->list.count;
    while (count && !text_trim(cells->list.items[count - 1]).length)
        count--;
    return count;
}

static bool starts_like_number(struct text cell)
{
    cell = text_trim(cell);
    text_drop_prefix(&cell, TEXT("-"));
    return cell.length && is_digit(*cell.data);
}

static bool has_number(const struct cells *cells)
{
    for (size_t i = 0; i < cells->list.count; i++)
        if (starts_like_number(cells->list.items[i]))
            return true;
    return false;
}

static _Noreturn void refuse_width(const struct table_reader *reader, uint64_t line)
{
    diag_die_at(reader->input->name, line, "a row has more than the limit of %d cells",
                CELLS_LIMIT);
}

static bool has_name(const struct cells *cells, const char *name)
{
    for (size_t i = 0; i < cells->list.count; i++)
        if (text_equals_any_case(text_trim(cells->list.items[i]), text_from(name)))
            return true;
    return false;
}

/* Splits `line` into reader->candidate, and says whether that has all the names. */
static bool splits_into_header(struct table_reader *reader, struct text line, char separator,
                               const struct header_rule *rule)
{
    enum cells_result result =
        cells_split(&reader->candidate, line, (struct dialect){separator, true, true});

    for (const char *const *name = rule->names; *name; name++)
        if (!has_name(&reader->candidate, *name))
            return false;
    if (result == CELLS_TOO_MANY)
        refuse_width(reader, reader->input->line + 1);
    return result == CELLS_SPLIT;
}

/* The separator with which `line` is the header, or 0. */
static char find_separator(struct table_reader *reader, struct text line,
                           const struct header_rule *rule)
{
    bool has_any = false;

    for (const char *separator = "\t,;"; *separator; separator++) {
        if (!text_has(line, *separator))
            continue;
        has_any = true;
        if (splits_into_header(reader, line, *separator, rule))
            return *separator;
    }
    char last_resort = rule->splits_at_blanks && text_has(text_trim(line), ' ') ? ' ' : ',';
    return (char)(!has_any && splits_into_header(reader, line, last_resort, rule) ? last_resort
                                                                                  : 0);
}

static void add_column(struct table_reader *reader, struct text name)
{
    bool added;

    reader->number.length = 0;
    for (size_t i = 0; i < name.length; i++)
        buffer_add_byte(&reader->number, to_lower(name.data[i]));
    struct column_place *place =
        map_get(&reader->columns, buffer_text(&reader->number), sizeof *place, &added);
    *place = (struct column_place){(int)reader->names.count, !added};
    *ARRAY_PUSH(&reader->names) = map_key(place);
}

bool table_reader_adopt_header(struct table_reader *reader, struct text line,
                               const struct header_rule *rule)
{
    line = text_trim_end(line);
    char separator = find_separator(reader, line, rule);
    if (!separator)
        return false;

    bool tabs = separator == '\t';
    reader->dialect = (struct dialect){
        .separator = separator,
        .quotes = !tabs || !rule->is_ours || text_ends_with(line, TEXT("\"")),
        .trims = !tabs || scan_find(line, TEXT("\t ")) || scan_find(line, TEXT(" \t"))};
    if (tabs && !reader->dialect.quotes)
        cells_split(&reader->candidate, line, reader->dialect);
    buffer_set(&reader->header_line, line);
    map_release(&reader->columns);
    reader->names.count = 0;
    for (size_t i = 0, count = count_filled(&reader->candidate); i < count; i++)
        add_column(reader, text_trim(reader->candidate.list.items[i]));
    reader->rows_since_header = reader->decimal_comma_line = reader->grouping_point_line = 0;
    return true;
}

static bool is_number_byte(char byte)
{
    return is_digit(byte) || text_has(TEXT(".,+-eE"), byte);
}

/* Whether `line` would be a full row, with a number in a column that the rule names. */
static bool looks_like_row(struct table_reader *reader, struct text line,
                           const struct header_rule *rule)
{
    struct cells *cells = &reader->candidate;

    if (cells_split(cells, line, reader->dialect) != CELLS_SPLIT ||
        count_filled(cells) != reader->names.count)
        return false;
    for (const char *const *name = rule->names; *name; name++) {
        const struct column_place *place = map_find(&reader->columns, text_from(*name));
        struct text cell = place ? text_trim(cells->list.items[place->index]) : TEXT("");
        if (starts_like_number(cell) && text_is_all(cell, is_number_byte))
            return true;
    }
    return false;
}

/* Shows the lines in which a header is sought: the next TABLE_TITLE_LINES, or fewer long ones. */
static struct text peek_titles(struct input *input)
{
    enum { ENOUGH_BYTES = 1024 * 1024 };
    struct text lines = {0};

    for (size_t count = 1; count <= TABLE_TITLE_LINES && lines.length < ENOUGH_BYTES; count++)
        lines = input_peek_lines(input, count);
    return lines;
}

static bool is_comment(struct text line)
{
    return text_starts_with(line, TEXT("#"));
}

struct text table_reader_locate_header(struct table_reader *reader, struct text lines,
                                       const struct header_rule *rule)
{
    struct text rest = lines, header, title;
    size_t count = 0;

    do {
        if (count++ == TABLE_TITLE_LINES || !text_take_field(&rest, '\n', &header) || !rest.data)
            return (struct text){0};
    } while ((is_comment(header) && is_blank(header.data[1])) ||
             !table_reader_adopt_header(reader, header, rule));

    /* Rows whose header was lost must not pass for titles. */
    for (rest = text_between(lines.data, header.data); text_take_field(&rest, '\n', &title);)
        if (!is_comment(title) && looks_like_row(reader, title, rule))
            return (struct text){0};
    return header;
}

bool table_reader_find_header(struct table_reader *reader, const struct header_rule *rule)
{
    struct text lines = peek_titles(reader->input);
    struct text header = table_reader_locate_header(reader, lines, rule);

    if (!header.data)
        return false;
    struct text taken = text_between(lines.data, text_end(header) + 1);
    input_take(reader->input, text_end(taken), scan_count(taken, '\n'));
    return true;
}

/* A name may start with a digit only if it is in use, so that a damaged row is no header. */
static bool has_new_number(const struct table_reader *reader)
{
    for (size_t i = 0; i < reader->candidate.list.count; i++) {
        struct text cell = text_trim(reader->candidate.list.items[i]);
        if (starts_like_number(cell) && !map_find(&reader->columns, cell))
            return true;
    }
    return false;
}

bool table_reader_follow_header(struct table_reader *reader, const struct header_rule *rule)
{
    char separator = find_separator(reader, reader->line, rule);

    /* Amid other rows, words with a name among them are more likely a program's message. */
    if (!separator || (separator == ' ' && reader->dialect.separator != ' '))
        return false;
    return (rule->is_ours || !has_new_number(reader)) &&
           table_reader_adopt_header(reader, reader->line, rule);
}

int table_reader_column(const struct table_reader *reader, struct text name)
{
    const struct column_place *place = map_find(&reader->columns, name);
    if (place && place->repeated)
        diag_die_at(reader->input->name, reader->input->line, "two columns are named '%.*s'",
                    TEXT_SHOWN(name));
    return place ? place->index : NO_COLUMN;
}

/* Gathers lines until the quotes pair up, and splits the record that they make. */
static enum cells_result split_joined_lines(struct table_reader *reader)
{
    struct buffer *joined = &reader->joined_lines;
    size_t quotes = 1;

    buffer_set(joined, text_between(reader->line.data, scan_for(text_end(reader->line), '\n')));
    for (struct text line; quotes % 2 && input_next_line(reader->input, &line);) {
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

/* No figure of ours has a blank or a quote, so one on the last cell shows a foreign hand. */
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
        return say(reader, "a quote that opens here runs on to line %" PRIu64 "; is one missing?",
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

    if (result == CELLS_QUOTE_OPEN && !is_comment(reader->line))
        result = split_joined_lines(reader);
    if (result == CELLS_TOO_MANY)
        refuse_width(reader, reader->line_number);
    if (result != CELLS_SPLIT)
        return explain_quotes(reader, result);
    if (reader->dialect.separator == ' ' && cells->list.count > reader->names.count)
        join_bracketed_words(cells);
    if (reader->dialect.separator == '\t')
        for (size_t at = reader->line.length; at < whole_line.length; at++)
            if (whole_line.data[at] == '\t' && cells->list.count < reader->names.count)
                *ARRAY_PUSH(&cells->list) = (struct text){whole_line.data, 0};
    return NULL;
}

static const char *check_width(struct table_reader *reader)
{
    size_t width = reader->names.count, count = reader->cells.list.count;
    bool commas = reader->dialect.separator == ',';

    if (count == width || (count > width && count_filled(&reader->cells) <= width))
        return NULL;
    return say(reader, "the row has %zu cell%s and the header %zu%s", count, plural(count), width,
               count > width && commas ? "; a thousands separator or decimal comma splits a number"
                                       : "");
}

bool table_reader_next(struct table_reader *reader)
{
    for (struct text line; input_next_line(reader->input, &line);) {
        reader->line = text_trim_end(line);
        reader->line_number = reader->input->line;
        if (!reader->line.length)
            continue;
        reader->problem = split_row(reader, line);
        if (!reader->problem && !count_filled(&reader->cells))
            continue;
        if (!reader->problem)
            reader->problem = check_width(reader);
        reader->rows_since_header++;
        return true;
    }
    return false;
}

/* "1.234", which may as well be a thousand and more where the comma is the decimal sign. */
static bool may_be_grouped(struct text number)
{
    text_drop_prefix(&number, TEXT("-"));
    struct text whole = text_take_while(&number, is_digit);
    return whole.length && whole.length <= 3 && *whole.data != '0' &&
           text_drop_prefix(&number, TEXT(".")) && number.length == 3 &&
           text_is_all(number, is_digit);
}

struct text table_reader_mend_comma(struct table_reader *reader, struct text cell)
{
    const char *comma = scan_until_either(cell, ',', ',');
    if (comma < text_end(cell)) {
        buffer_set(&reader->number, cell);
        reader->number.data[comma - cell.data] = '.';
        reader->decimal_comma_line = reader->line_number;
        cell = buffer_text(&reader->number);
    } else if (may_be_grouped(cell)) {
        reader->grouping_point_line = reader->line_number;
    }
    if (reader->decimal_comma_line && reader->grouping_point_line)
        diag_die_at(reader->input->name, reader->grouping_point_line,
                    "a point may be a thousands separator here, as line %" PRIu64
                    " has a decimal comma; write plain digits",
                    reader->decimal_comma_line);
    return cell;
}

const char *table_reader_explain(struct table_reader *reader, int column)
{
    struct text name = reader->names.items[column];
    struct text cell = text_trim(table_reader_cell(reader, column));

    if (text_equals_any_case(cell, name) ||
        (reader->rows_since_header == 1 && !has_number(&reader->cells)))
        return say(reader, "%.*s '%.*s' is not a number; if this is a second header row, remove it",
                   TEXT_SHOWN(name), TEXT_SHOWN(cell));
    return say(reader, "%.*s '%.*s' %s", TEXT_SHOWN(name), TEXT_SHOWN(cell), decimal_explain(cell));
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
