#include "filters/fold/operators/hydro_log.h"

#include <math.h>

#include "common/io/diag.h"
#include "common/io/input.h"
#include "common/number/decimal.h"

/*
 * Moves `rest`, a part of `line`, past the next `word`. `prefix` gets the letters, digits and
 * underscores that stand right before the word.
 */
static bool skip_past(struct text line, struct text *rest, struct text word, struct text *prefix)
{
    const char *found = scan_find(*rest, word);
    if (!found)
        return false;
    struct text before = text_between(line.data, found);
    *prefix = text_take_last_while(&before, is_word_byte);
    *rest = text_between(found + word.length, text_end(line));
    return true;
}

/* Signs, points, and whatever may stand between groups of digits, but for a space. */
static bool is_number_byte(char byte)
{
    return is_digit(byte) || text_has(TEXT(".+-eE,'_"), byte) || (byte & 0x80);
}

/* Takes all that may be meant as one number, so that 1,000 and 1 000 are never read as 1. */
static struct text take_number(struct text *rest)
{
    enum { GROUP = 3 };
    const char *start = rest->data;

    while (text_take_while(rest, is_number_byte).length && is_digit(rest->data[-1])) {
        struct text after = *rest;
        if (!text_drop_prefix(&after, TEXT(" ")) ||
            text_take_while(&after, is_digit).length != GROUP ||
            (after.length && is_letter(*after.data)))
            break;
        *rest = text_after(*rest, 1);
    }
    while (rest->data > start && !is_digit(rest->data[-1]))
        *rest = text_between(rest->data - 1, text_end(*rest));
    return text_between(start, rest->data);
}

static void read_totals(struct hydro_log *log, const struct input *input, struct text line)
{
    for (struct text rest = line, prefix; skip_past(line, &rest, TEXT("Total "), &prefix);) {
        struct text number = take_number(&rest);
        struct decimal total;
        if (prefix.length || !number.length || !text_starts_with(rest, TEXT("%")))
            continue;
        if (!decimal_parse(number, &total))
            diag_die_at(input->name, input->line, "the total '%.*s' %s", TEXT_SHOWN(number),
                        decimal_explain(number));
        log->cpu = decimal_to_double(total);
    }
}

static void read_counters(struct hydro_log *log, const struct input *input, struct text line)
{
    for (struct text rest = line, prefix; skip_past(line, &rest, TEXT("_counter("), &prefix);) {
        if (prefix.length && !text_equals(prefix, TEXT("_optimize")))
            continue;
        struct text id = text_take_while(&rest, is_word_byte);
        if (!id.length || !text_drop_prefix(&rest, TEXT("): ")))
            continue;
        struct text count = take_number(&rest);
        if (!count.length || !is_digit(*count.data) || (rest.length && is_word_byte(*rest.data)))
            continue;
        if (!number_parse_unsigned(count, map_get(&log->counts, id, sizeof(uint64_t), nullptr)))
            diag_die_at(input->name, input->line, "the count '%.*s' %s", TEXT_SHOWN(count),
                        text_is_all(count, is_digit)
                            ? "does not fit 64 bits"
                            : "has separators or a fraction; write plain digits");
    }
}

struct hydro_log hydro_log_read(const char *name)
{
    struct hydro_log log = {.cpu = NAN};
    struct input input;

    input_open(&input, name);
    for (struct text line; input_next_line(&input, &line);) {
        read_totals(&log, &input, line);
        read_counters(&log, &input, line);
    }
    input_close(&input);
    return log;
}
