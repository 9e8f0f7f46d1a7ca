/*
 * The lines of perf stat's default report:
 *
 *     1,250.50 msec task-clock [cgroup]    # 0.998 CPUs utilized    (75.00%)
 *     1.253000000 seconds time elapsed
 *
 * The locale chooses the decimal sign, and the marks between groups of digits.
 */
#include "common/parse/cells.h"
#include "filters/counter/perf_stat/perf_row.h"

enum { MOST_DIGITS = 48, NANOSECOND_PLACES = 9 };

static bool is_mark(char byte)
{
    return byte == '.' || byte == ',' || byte == '\'' || (unsigned char)byte >= 0x80;
}

static scan_vector are_not_spaces(scan_vector bytes)
{
    return bytes != ' ';
}

/* text_trim_start for the long runs of spaces that align the report. */
static struct text without_indent(struct text text)
{
    return text_trim_start(text_between(scan_until(text, are_not_spaces), text_end(text)));
}

/* Takes the mark or single space that stands between two digits, if one comes next. */
static struct text take_gap(struct text *rest)
{
    struct text after = *rest, gap = text_take_while(&after, is_mark);

    if (!gap.length && text_drop_prefix(&after, TEXT(" ")))
        gap.length = 1;
    if (!after.length || !is_digit(*after.data))
        return TEXT("");
    *rest = after;
    return gap;
}

/* Takes a number that ends at a blank or the end, and gives it times 10^shift. */
static bool take_number(struct text *rest, struct text decimal_sign, int shift, scaled *value)
{
    char plain[MOST_DIGITS + SCAN_WIDTH];
    size_t length = 0;
    struct decimal decimal;

    for (size_t count; (count = MIN(number_count_digits(rest->data), rest->length)) &&
                       length + count < MOST_DIGITS;) {
        memcpy(plain + length, rest->data, SCAN_WIDTH);
        length += count;
        *rest = text_after(*rest, count);
        struct text gap = take_gap(rest);
        if (gap.length == decimal_sign.length && *gap.data == *decimal_sign.data &&
            (gap.length == 1 || text_equals(gap, decimal_sign)))
            plain[length++] = '.';
    }
    if ((rest->length && !is_blank(*rest->data)) ||
        !decimal_parse_shifted((struct text){plain, length}, shift, &decimal))
        return false;
    *value = value_from_decimal(decimal);
    return true;
}

struct text perf_text_parse_seconds(struct text line, struct text words, struct perf_row *row)
{
    if (!line.length || text_end(line)[-1] != text_end(words)[-1] ||
        !text_drop_suffix(&line, words))
        return TEXT("");
    struct text number = without_indent(line), whole = number;
    text_take_last_while(&whole, is_digit);
    struct text sign = text_take_last_while(&whole, is_mark);
    return sign.length && take_number(&number, sign, NANOSECOND_PLACES, &row->value) &&
                   !number.length
               ? sign
               : TEXT("");
}

/*
 * Takes the share of the time that the counter ran off the end of its line: (75.00%) or [75.00%].
 */
static bool take_share(struct text *line)
{
    struct text rest = *line;

    if (!text_drop_suffix(&rest, TEXT("%)")) && !text_drop_suffix(&rest, TEXT("%]")))
        return false;
    while (rest.length && text_end(rest)[-1] != '(' && text_end(rest)[-1] != '[')
        rest.length--;
    bool is_partial = !text_starts_with(text_after(*line, rest.length), TEXT("100"));
    line->length = rest.length - (rest.length > 0);
    return is_partial;
}

static bool take_value(struct text *rest, struct text decimal_sign, scaled *value)
{
    *value = VALUE_MISSING;
    return text_drop_prefix(rest, TEXT("<not counted>")) ||
           text_drop_prefix(rest, TEXT("<not supported>")) ||
           take_number(rest, decimal_sign, 0, value);
}

/* A line that does not begin with a value is a heading of metrics, unless one comes later. */
static enum perf_verdict parse_other(struct text rest, struct text decimal_sign,
                                     struct perf_row *row)
{
    if (rest.length && is_digit(*rest.data) && !text_has(rest, '-'))
        return PERF_MALFORMED;
    while (text_take_word(&rest).length) {
        struct text next = text_trim_start(rest);
        if (take_value(&next, decimal_sign, &row->value))
            return perf_row_fail(row, PERF_REFUSED,
                                 "a report by CPU or thread is not read; give perf stat -x, or -j");
    }
    return PERF_METRIC_ONLY;
}

enum perf_verdict perf_text_parse(struct text line, struct text decimal_sign,
                                  struct buffer *scratch, struct perf_row *row)
{
    struct text words[3];

    *row =
        (struct perf_row){.scope = {line.data, 0},
                          .unit = {line.data, 0},
                          .is_estimate = take_share(&line),
                          .problem = "not a line of perf stat's report; leave out --metric-only, "
                                     "or give perf -o FILE to keep other output away"};
    line = without_indent(text_between(line.data, scan_until_either(line, '#', '#')));
    struct text rest = line;
    if (!take_value(&rest, decimal_sign, &row->value))
        return parse_other(line, decimal_sign, row);

    size_t count = cells_cut_words(rest, '\t', words, COUNT_OF(words));
    const struct text *word = words;
    if (!count || count > COUNT_OF(words) ||
        (is_digit(*word->data) && !is_letter(text_end(*word)[-1])))
        return PERF_MALFORMED;
    if (count == 2 && text_equals(words[1], TEXT("(msec)"))) /* as old versions of perf write it */
        row->unit = (struct text){words[--count].data + 1, strlen("msec")};
    else if (count > 1 &&
             word->data == rest.data + 1) /* with no unit, more spaces follow the value */
        row->unit = *word++;
    row->event = *word++;
    if (word < words + count) {
        buffer_set(scratch, row->event);
        buffer_add_byte(scratch, ',');
        buffer_add(scratch, *word++);
        row->event = buffer_text(scratch);
    }
    return word == words + count ? PERF_COUNTER : PERF_MALFORMED;
}
