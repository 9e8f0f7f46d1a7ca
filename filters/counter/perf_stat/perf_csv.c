/*
 * [time|summary] [scope] value unit event [spread%] run-time percent [metric metric-unit]
 *
 * Nothing is quoted, and a thread's name and an event may hold the separator. So the event is what
 * remains when the row has been read from both ends.
 */
#include "common/parse/cells.h"
#include "filters/counter/perf_stat/perf_row.h"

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

static inline bool is_percent(struct text field)
{
    return has_places(field, '.', PERCENT_PLACES) || has_places(field, ',', PERCENT_PLACES);
}

/* Whether the last two fields are a run time and a percentage, and there are enough before them. */
static inline bool ends_in_percent(struct fields fields)
{
    return count_of(fields) >= 5 && is_percent(fields.end[-1]) && is_integer(fields.end[-2]);
}

INLINE void take_time(struct fields *fields, struct perf_row *row)
{
    struct text field = text_trim(*fields->first);
    uint64_t nanoseconds;

    row->has_time =
        has_places(field, '.', TIME_PLACES) &&
        value_parse((struct text){field.data, field.length - TIME_PLACES - 1}, &row->time);
    if (row->has_time) {
        decimal_read_digits(text_after(field, field.length - TIME_PLACES), &nanoseconds);
        row->time += (scaled)nanoseconds * POWERS_OF_TEN[DECIMAL_PLACES - TIME_PLACES];
    }
    fields->first += row->has_time || text_equals(field, TEXT("summary"));
}

static bool is_capital(char byte)
{
    return byte >= 'A' && byte <= 'Z';
}

/* The kind of an id such as CPU3, N0 or S0-D0-C1, or SCOPE_NONE. */
INLINE unsigned kind_of_id(struct text id)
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

INLINE bool ends_in_tid(struct text field)
{
    return text_take_last_while(&field, is_digit).length && text_ends_with(field, TEXT("-"));
}

/* A field has a comma only if that is not the separator, so it is a decimal sign. */
static bool parse_with_comma(struct text field, scaled *value)
{
    enum { MOST_BYTES = 64 };
    const char *comma = memchr(field.data, ',', field.length);
    if (!comma || field.length > MOST_BYTES)
        return false;
    char copy[MOST_BYTES + SCAN_PADDING] = {};
    memcpy(copy, field.data, field.length);
    copy[comma - field.data] = '.';
    return value_parse((struct text){copy, field.length}, value);
}

INLINE bool parse_value(struct text field, scaled *value)
{
    field = text_trim(field);
    return field.length && (value_parse(field, value) || parse_with_comma(field, value));
}

/*
 * Takes the scope, if there is one that leaves `spare` fields, the first of them a value. Only that
 * value shows where a thread's name ends, so after a thread it is read too.
 */
INLINE void take_scope(struct fields *fields, ptrdiff_t spare, struct perf_row *row)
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

static bool ends_like_value(struct text field)
{
    return field.length && (is_digit(text_end(field)[-1]) || text_end(field)[-1] == '>');
}

/*
 * Whether the fields of an event hold the value and unit of a second row. A real event has
 * separators only between its slashes, as in cpu/event=1,edge/u, and before a cgroup.
 */
static bool hides_second_row(struct fields event)
{
    bool has_value = false, is_within_slashes = scan_count(*event.first, '/') == 1;

    for (const struct text *field = event.first; field < event.end - 2; field++) {
        has_value |= ends_like_value(*field);
        is_within_slashes &= field[1].length > 0;
    }
    bool closes = scan_count(event.end[-1], '/') == 1 || scan_count(event.end[-2], '/') == 1;
    return has_value && !(is_within_slashes && closes);
}

/* Whether a thread's name and id are too long for one with a separator in it, or have two ids. */
static bool hides_second_thread(struct fields scope)
{
    enum { LONGEST_NAME = 15 };
    struct text name = text_between(scope.first->data, text_end(scope.end[-1]));

    text_take_last_while(&name, is_digit);
    return text_trim(name).length > LONGEST_NAME + 1 ||
           (ends_in_tid(*scope.first) && is_digit(*scope.first[1].data));
}

/* `fields` end in the percentage. */
static enum perf_verdict parse_counter(struct fields fields, struct perf_row *row)
{
    struct text percent = fields.end[-1];
    bool is_repeated = text_ends_with(fields.end[-3], TEXT("%"));

    fields.end -= 2 + is_repeated;
    take_time(&fields, row);
    struct fields scope = fields;
    take_scope(&fields, 3, row);
    scope.end = fields.first;
    if (count_of(fields) < 3 ||
        (row->scope_kind != SCOPE_THREAD && !parse_value(fields.first[0], &row->value)))
        return PERF_MALFORMED;
    row->unit = text_trim(fields.first[1]);
    row->event = text_trim(text_between(fields.first[2].data, text_end(fields.end[-1])));
    row->is_estimate = percent.length < strlen("100.00");
    if (!row->event.length || is_integer(row->unit))
        return PERF_MALFORMED;
    if (ends_like_value(row->unit) ||
        (count_of(fields) > 4 && hides_second_row((struct fields){fields.first + 2, fields.end})) ||
        (row->scope_kind == SCOPE_THREAD && count_of(scope) > 1 && hides_second_thread(scope)))
        return perf_row_fail(row, PERF_MALFORMED, PERF_FUSED_PROBLEM);
    return is_repeated ? perf_row_fail(row, PERF_REFUSED, PERF_REPEAT_PROBLEM) : PERF_COUNTER;
}

/*
 * A row of only a metric has a time and a scope like any other, and then empty fields. Those of
 * TopdownL1 have a run time and a percentage among them.
 */
static bool holds_only_metric(struct fields fields, struct perf_row *row)
{
    enum { EMPTY_FIELDS = 3 };

    for (int i = 0; i < METRIC_FIELDS && count_of(fields) && fields.end[-1].length; i++)
        fields.end--;
    ptrdiff_t with_empty = count_of(fields);
    while (count_of(fields) && !fields.end[-1].length)
        fields.end--;
    if (count_of(fields) >= 3 && is_percent(fields.end[-1]) && is_integer(fields.end[-2]) &&
        !fields.end[-3].length) {
        for (fields.end -= 2; count_of(fields) && !fields.end[-1].length;)
            fields.end--;
    } else if (with_empty - count_of(fields) < EMPTY_FIELDS) {
        return false;
    }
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

/* Looks for an event, perhaps a spread, a run time and 100,00, which commas make two fields. */
static bool has_decimal_commas(struct fields fields)
{
    for (; count_of(fields) >= 6; fields.end--) {
        const struct text *run_time = fields.end - 3;
        struct text percent = text_between(run_time[1].data, text_end(run_time[2]));
        if (has_places(percent, ',', PERCENT_PLACES) && percent.length <= strlen("100,00") &&
            is_integer(*run_time) &&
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
    bool is_counter = ends_in_percent(fields);
    for (int dropped = 0; dropped < METRIC_FIELDS && count_of(fields) && !is_counter; dropped++) {
        fields.end--;
        is_counter = ends_in_percent(fields);
    }
    enum perf_verdict verdict = is_counter ? parse_counter(fields, row) : PERF_MALFORMED;
    if (verdict != PERF_MALFORMED)
        return verdict;
    if (holds_only_metric(all, row))
        return PERF_METRIC_ONLY;
    return has_decimal_commas(all) ? perf_row_fail(row, PERF_REFUSED, PERF_COMMA_PROBLEM)
                                   : PERF_MALFORMED;
}

enum perf_verdict perf_csv_parse(struct text line, char *separator, struct perf_row *row)
{
    row->problem = "not a row of perf stat -x; " PERF_STRAY_CURE;
    enum perf_verdict verdict = parse_with(line, *separator, row);

    for (const char *other = "\t;,"; *other && verdict == PERF_MALFORMED; other++)
        if (*other != *separator && (verdict = parse_with(line, *other, row)) != PERF_MALFORMED)
            *separator = *other;
    return verdict;
}

bool perf_csv_recognises(struct text line)
{
    struct perf_row row = {};
    enum perf_verdict verdict = perf_csv_parse(line, &(char){'\t'}, &row);

    return verdict == PERF_COUNTER || verdict == PERF_REFUSED ||
           !strcmp(row.problem, PERF_FUSED_PROBLEM);
}
