/* The part of table_reader.h that finds a table's header, and its columns by name. */
#include "common/io/diag.h"
#include "common/number/decimal.h"
#include "common/parse/table_reader.h"

struct column_place {
    int index;
    bool repeated;
};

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
        cells_refuse_width(reader->input->name, reader->input->line + 1);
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
    for (size_t i = 0, count = cells_count_filled(&reader->candidate); i < count; i++)
        add_column(reader, text_trim(reader->candidate.list.items[i]));
    reader->seen = (struct table_habits){};
    return true;
}

/* Shows the lines in which a header is sought: the next TABLE_TITLE_LINES, or fewer long ones. */
static struct text peek_titles(struct input *input)
{
    enum { ENOUGH_BYTES = 1024 * 1024 };
    struct text lines = {};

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
    struct text rest = lines, header;
    size_t count = 0;

    do {
        if (count++ == TABLE_TITLE_LINES || !text_take_field(&rest, '\n', &header) || !rest.data)
            return (struct text){};
    } while ((is_comment(header) && is_blank(header.data[1])) ||
             !table_reader_adopt_header(reader, header, rule));

    return header;
}

static bool is_number(struct text cell, char separator)
{
    struct text whole;

    if (separator == ';' && text_has(cell, ',') && text_take_field(&cell, ',', &whole))
        return decimal_is_well_formed(whole) && text_is_all(cell, is_digit);
    return decimal_is_well_formed(cell);
}

/*
 * Whether a line could be a row of some table: it has a cell that is a number. After a comma and a
 * space, as in a date, that counts only if `above`, the line before, has as many cells.
 */
static bool reads_as_row(struct cells *cells, struct text line, struct text above)
{
    for (const char *separator = "\t,;"; *separator; separator++) {
        bool is_like_above = scan_count(line, *separator) == scan_count(above, *separator);
        struct dialect dialect = {*separator, true, *separator != ',' || is_like_above};
        if (cells_split(cells, line, dialect) != CELLS_SPLIT)
            continue;
        for (size_t i = 0; i < cells->list.count; i++)
            if (is_number(cells->list.items[i], *separator))
                return true;
    }
    return false;
}

/* Whether it would be a full row of this table, with a number in a column that the rule names. */
static bool fits_header(struct table_reader *reader, struct text line,
                        const struct header_rule *rule)
{
    struct cells *cells = &reader->candidate;

    if (cells_split(cells, line, reader->dialect) != CELLS_SPLIT ||
        cells_count_filled(cells) != reader->names.count)
        return false;
    for (const char *const *name = rule->names; *name; name++) {
        const struct column_place *place = map_find(&reader->columns, text_from(*name));
        if (place && decimal_is_well_formed(text_trim(cells->list.items[place->index])))
            return true;
    }
    return false;
}

/* Whether it would be a row with a number under `above`, as a header that blanks split. */
static bool fits_header_above(struct cells *cells, struct text line, struct text above,
                              const struct header_rule *rule)
{
    const struct dialect blanks = {.separator = ' '};
    bool has_any_name = false, has_number = false;

    cells_split(cells, above, blanks);
    size_t width = cells->list.count;
    for (const char *const *name = rule->names; *name; name++)
        has_any_name |= has_name(cells, *name);
    cells_split(cells, line, blanks);
    for (size_t i = 0; i < cells->list.count; i++)
        has_number |= decimal_is_well_formed(cells->list.items[i]);
    return has_any_name && has_number && cells->list.count == width;
}

static void refuse_data_among(struct table_reader *reader, struct text titles,
                              const struct header_rule *rule)
{
    uint64_t number = reader->input->line + 1, header = number + scan_count(titles, '\n');

    for (struct text title, above = {titles.data, 0}; text_take_field(&titles, '\n', &title);
         number++) {
        title = text_trim_end(title);
        if (!title.length || is_comment(title))
            continue;
        if (reads_as_row(&reader->candidate, title, above) || fits_header(reader, title, rule) ||
            fits_header_above(&reader->candidate, title, above, rule) ||
            (rule->is_data && rule->is_data(title)))
            diag_die_at(reader->input->name, number,
                        "this reads as data, but the header is on line %" PRIu64
                        "; give joined files as separate operands, or put # before a title",
                        header);
        above = title;
    }
}

bool table_reader_find_header(struct table_reader *reader, const struct header_rule *rule)
{
    struct text lines = peek_titles(reader->input);
    struct text header = table_reader_locate_header(reader, lines, rule);

    if (!header.data)
        return false;
    refuse_data_among(reader, text_between(lines.data, header.data), rule);
    struct text taken = text_between(lines.data, text_end(header) + 1);
    input_take(reader->input, text_end(taken), scan_count(taken, '\n'));
    return true;
}

/* A name may start with a digit only if it is in use, so that a damaged row is no header. */
static bool has_new_number(const struct table_reader *reader)
{
    for (size_t i = 0; i < reader->candidate.list.count; i++) {
        struct text cell = text_trim(reader->candidate.list.items[i]);
        if (cell_starts_like_number(cell) && !map_find(&reader->columns, cell))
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
