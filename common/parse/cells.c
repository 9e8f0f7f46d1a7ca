#include "common/parse/cells.h"

#include "common/io/diag.h"

static char unescaped(char letter)
{
    const char *letters = "tnr\\", *found = strchr(letters, letter);
    return (char)(found ? "\t\n\r\\"[found - letters] : 0);
}

/* Decoding only shortens, so with room made for the whole record no earlier cell moves. */
static struct text decode(struct cells *cells, struct text cell, bool has_escapes, bool was_quoted)
{
    char *start = cells->decoded.data + cells->decoded.length, *to = start;

    for (const char *from = cell.data; from < text_end(cell); from++) {
        if (has_escapes && *from == '\\' && from + 1 < text_end(cell) && unescaped(from[1])) {
            *to++ = unescaped(*++from);
        } else {
            *to++ = *from;
            from += was_quoted && *from == '"';
        }
    }
    cells->decoded.length += (size_t)(to - start);
    return text_between(start, to);
}

static bool is_space(char byte)
{
    return byte == ' ';
}

/* Takes a cell off `rest`, which starts with its opening quote. */
static enum cells_result take_quoted(struct cells *cells, struct text *rest, char separator,
                                     struct text *cell)
{
    const char *end = text_end(*rest), *close = rest->data + 1;
    bool tabs = separator == '\t', doubled = false;

    for (;; close += 2, doubled = true) {
        close = scan_until_either(text_between(close, end), '"', '"');
        if (close == end)
            return CELLS_QUOTE_OPEN;
        if (close + 1 == end || close[1] != '"')
            break;
    }
    struct text after = text_between(close + 1, end);
    text_take_while(&after, tabs ? is_space : is_blank);
    if (after.length && *after.data != separator)
        return CELLS_QUOTE_STRAY;
    *cell = text_between(rest->data + 1, close);
    if (doubled || (tabs && text_has(*cell, '\\')))
        *cell = decode(cells, *cell, tabs, true);
    *rest = after;
    return CELLS_SPLIT;
}

static inline struct text take_plain(struct cells *cells, struct text *rest, struct dialect dialect)
{
    char separator = dialect.separator;
    const char *end =
        scan_until_either(*rest, separator, (char)(separator == '\t' ? '\\' : separator));
    bool escaped = end < text_end(*rest) && *end == '\\';

    if (escaped)
        end = scan_until_either(text_between(end, text_end(*rest)), separator, separator);
    struct text cell = text_between(rest->data, end);
    *rest = text_between(end, text_end(*rest));
    if (dialect.trims)
        cell = text_trim_end(cell);
    return escaped ? decode(cells, cell, true, false) : cell;
}

static enum cells_result split_with_care(struct cells *cells, struct text record,
                                         struct dialect dialect)
{
    bool tabs = dialect.separator == '\t';

    cells->list.count = cells->decoded.length = 0;
    buffer_reserve(&cells->decoded, record.length);
    for (; cells->list.count < CELLS_LIMIT; record = text_after(record, 1)) {
        struct text cell;
        if (dialect.trims)
            text_take_while(&record, tabs ? is_space : is_blank);
        bool quoted = dialect.quotes && record.length && *record.data == '"';
        enum cells_result result =
            quoted ? take_quoted(cells, &record, dialect.separator, &cell) : CELLS_SPLIT;
        if (result != CELLS_SPLIT && !tabs)
            return result;
        if (!quoted || result != CELLS_SPLIT)
            cell = take_plain(cells, &record, dialect);
        *ARRAY_PUSH(&cells->list) = cell;
        if (!record.length)
            return CELLS_SPLIT;
    }
    return CELLS_TOO_MANY;
}

static bool may_be_blank(char byte)
{
    return (unsigned char)byte <= ' ';
}

static enum cells_result split_plainly(struct cells *cells, struct text record,
                                       struct dialect dialect)
{
    size_t room = MIN(record.length + 1, CELLS_LIMIT);

    ARRAY_RESERVE(&cells->list, room);
    struct text *list = cells->list.items;
    size_t count = dialect.separator == ' ' ? cells_cut_words(record, '\t', list, room)
                                            : cells_cut(record, dialect.separator, list, room);
    cells->list.count = MIN(count, room);
    if (dialect.trims)
        for (size_t i = 0; i < cells->list.count; i++)
            if (list[i].length &&
                (may_be_blank(*list[i].data) || may_be_blank(text_end(list[i])[-1])))
                list[i] = text_trim(list[i]);
    return count > room ? CELLS_TOO_MANY : CELLS_SPLIT;
}

enum cells_result cells_split(struct cells *cells, struct text record, struct dialect dialect)
{
    bool needs_care =
        dialect.separator != ' ' && ((dialect.quotes && text_has(record, '"')) ||
                                     (dialect.separator == '\t' && text_has(record, '\\')));

    return (needs_care ? split_with_care : split_plainly)(cells, record, dialect);
}

void cells_refuse_width(const char *file, uint64_t line)
{
    diag_die_at(file, line, "a row has more than the limit of %d cells", CELLS_LIMIT);
}

void cells_release(struct cells *cells)
{
    free(cells->list.items);
    buffer_release(&cells->decoded);
}
