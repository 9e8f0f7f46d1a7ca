/*
 * [time|summary] [scope] value unit event [spread%] run-time percent [metric metric-unit]
 *
 * Nothing is quoted, and a thread's name and an event may hold the separator. So the event is what
 * remains when the row has been read from both ends.
 */
#include "common/parse/cells.h"
#include "filters/counter/formats/perf_row.h"

enum { MOST_FIELDS = 128, METRIC_FIELDS = 2, TIME_PLACES = 9, PERCENT_PLACES = 2 };

/* The fields that are not yet taken. */
struct fields {
    const struct text *first, *end;
};

static ptrdiff_t count_of(struct fields fields)
{
    return fields.end - fields.first;
}

static inline bool is_integer(struct text text)
{
    if (text.length > SCAN_WIDTH)
        return text_is_all(text, is_digit);
    return text.length && number_count_digits(text.data) >= text.length;
}

static inline bool has_places(struct text text, char point, size_t places)
{
    size_t at = text.length - places - 1;
    return text.length > places + 1 && text.data[at] == point &&
           is_integer((struct text){text.data, at}) && is_integer(text_after(text, at + 1));
}

/* Where the last two fields are a run time and a percentage with this decimal sign. */
static inline bool ends_in_percent(struct fields fields, char point)
{
    return count_of(fields) >= 5 && has_places(fields.end[-1], point, PERCENT_PLACES) &&
           is_integer(fields.end[-2]);
}

static void take_time(struct fields *fields, struct perf_row *row)
{
    struct text field = text_trim(*fields->first);

    row->has_time = has_places(field, '.', TIME_PLACES) && value_parse(field, &row->time);
    fields->first += row->has_time || text_equals(field, TEXT("summary"));
}

static bool is_capital(char byte)
{
    return byte >= 'A' && byte <= 'Z';
}

/* The kind of an id such as CPU3, N0 or S0-D0-C1, or SCOPE_NONE. */
static unsigned kind_of_id(struct text id)
{
    struct text letters = text_take_while(&id, is_capital);
    unsigned kind = SCOPE_SOCKET;

    if (!letters.length || !text_take_while(&id, is_digit).length)
        return SCOPE_NONE;
    if (!id.length && text_equals(letters, TEXT("CPU")))
        return SCOPE_CPU;
    if (!id.length && text_equals(letters, TEXT("N")))
        return SCOPE_NODE;
    for (; text_drop_prefix(&id, TEXT("-")); kind++)
        if (!text_take_while(&id, is_capital).length || !text_take_while(&id, is_digit).length)
            return SCOPE_NONE;
    return !id.length && text_equals(letters, TEXT("S")) ? kind : SCOPE_NONE;
}

static bool ends_in_tid(struct text field)
{
    return text_take_last_while(&field, is_digit).length && text_ends_with(field, TEXT("-"));
}

static bool parse_value(struct text field, scaled *value)
{
    field = text_trim(field);
    return field.length && value_parse(field, value);
}

/* Takes the scope, if there is one that leaves `spare` fields, the first of them a value. */
static void take_scope(struct fields *fields, ptrdiff_t spare, struct perf_row *row)
{
    const struct text *first = fields->first;

    row->scope = (struct text){first->data, 0};
    row->scope_kind = SCOPE_NONE;
    for (const struct text *last = first; fields->end - last > spare; last++) {
        if (ends_in_tid(*last) && (!spare || parse_value(last[1], &row->value))) {
            row->scope = text_between(first->data, text_end(*last));
            row->scope_kind = SCOPE_THREAD;
            fields->first = last + 1;
            return;
        }
    }
    unsigned kind = count_of(*fields) > spare ? kind_of_id(text_trim(*first)) : SCOPE_NONE;
    bool has_cpu_count = kind >= SCOPE_NODE;
    if (!kind || (has_cpu_count && (count_of(*fields) < 2 || !is_integer(text_trim(first[1])))))
        return;
    row->scope = text_trim(*first);
    row->scope_kind = kind;
    fields->first += 1 + has_cpu_count;
}

/* `fields` end in the percentage. */
static enum perf_verdict parse_counter(struct fields fields, struct perf_row *row)
{
    struct text percent = fields.end[-1];
    bool is_repeated = text_ends_with(fields.end[-3], TEXT("%"));

    fields.end -= 2 + is_repeated;
    take_time(&fields, row);
    take_scope(&fields, 3, row);
    if (count_of(fields) < 3 || !parse_value(fields.first[0], &row->value))
        return PERF_MALFORMED;
    row->unit = text_trim(fields.first[1]);
    row->event = text_trim(text_between(fields.first[2].data, text_end(fields.end[-1])));
    row->is_estimate = percent.length < strlen("100.00");
    if (!row->event.length || is_integer(row->unit))
        return PERF_MALFORMED;
    return is_repeated ? perf_row_fail(row, PERF_REFUSED, PERF_REPEAT_PROBLEM) : PERF_COUNTER;
}

/* A further metric of the counter above has that row's time and scope, and then empty fields. */
static bool holds_only_metric(struct fields fields, struct perf_row *row)
{
    enum { EMPTY_FIELDS = 3 };

    for (int i = 0; i < METRIC_FIELDS && count_of(fields) && fields.end[-1].length; i++)
        fields.end--;
    ptrdiff_t with_empty = count_of(fields);
    while (count_of(fields) && !fields.end[-1].length)
        fields.end--;
    if (with_empty - count_of(fields) < EMPTY_FIELDS)
        return false;
    if (count_of(fields))
        take_time(&fields, row);
    if (count_of(fields))
        take_scope(&fields, 0, row);
    return !count_of(fields);
}

static bool has_letter(struct text text)
{
    for (size_t i = 0; i < text.length; i++)
        if (is_letter(text.data[i]))
            return true;
    return false;
}

/* An event, perhaps a spread, a run time and 100,00; that is two fields if commas separate them. */
static bool has_decimal_commas(struct fields fields, char separator)
{
    for (; count_of(fields) >= 5; fields.end--) {
        const struct text *last = fields.end - 1, *run_time = last - 1 - (separator == ',');
        struct text percent = text_between(run_time[1].data, text_end(*last));
        if (has_places(percent, ',', PERCENT_PLACES) && percent.length <= strlen("100,00") &&
            is_integer(*run_time) && run_time - fields.first >= 3 &&
            (has_letter(run_time[-1]) || text_ends_with(run_time[-1], TEXT("%"))))
            return true;
    }
    return false;
}

static enum perf_verdict parse_with(struct text line, char separator, struct perf_row *row)
{
    struct text items[MOST_FIELDS];
    size_t count = cells_cut(line, separator, items, MOST_FIELDS);

    if (count > MOST_FIELDS)
        return PERF_MALFORMED;
    if (count > 1 && *items[1].data == ' ')
        for (size_t i = 0; i < count; i++)
            items[i] = text_trim(items[i]);
    struct fields all = {items, items + count}, fields = all;
    while (count_of(fields) && !fields.end[-1].length)
        fields.end--;
    for (int dropped = 0; dropped <= METRIC_FIELDS && count_of(fields); dropped++, fields.end--)
        if (ends_in_percent(fields, '.'))
            return parse_counter(fields, row);
    if (holds_only_metric(all, row))
        return PERF_METRIC_ONLY;
    return has_decimal_commas(all, separator) ? perf_row_fail(row, PERF_REFUSED, PERF_COMMA_PROBLEM)
                                              : PERF_MALFORMED;
}

enum perf_verdict perf_csv_parse(struct text line, char *separator, struct perf_row *row)
{
    enum perf_verdict verdict = parse_with(line, *separator, row);

    for (const char *other = "\t;,"; *other && verdict == PERF_MALFORMED; other++)
        if (*other != *separator && (verdict = parse_with(line, *other, row)) != PERF_MALFORMED)
            *separator = *other;
    if (verdict == PERF_MALFORMED)
        row->problem = "not a row of perf stat -x; " PERF_STRAY_CURE;
    return verdict;
}

bool perf_csv_recognises(struct text line)
{
    enum perf_verdict verdict = perf_csv_parse(line, &(char){'\t'}, &(struct perf_row){0});
    return verdict == PERF_COUNTER || verdict == PERF_REFUSED;
}
