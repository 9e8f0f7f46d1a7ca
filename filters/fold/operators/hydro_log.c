#include "filters/fold/operators/hydro_log.h"

#include <math.h>

#include "common/io/diag.h"
#include "common/io/input.h"
#include "common/number/decimal.h"

/* Moves `rest`, a part of `line`, past the next `word`, and gives the word bytes before that. */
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

static bool is_decimal_byte(char byte)
{
    return is_digit(byte) || text_has(TEXT(".+-eE"), byte);
}

static void read_totals(struct hydro_log *log, struct text line)
{
    for (struct text rest = line, prefix; skip_past(line, &rest, TEXT("Total "), &prefix);) {
        struct decimal total;
        if (!prefix.length && decimal_parse(text_take_while(&rest, is_decimal_byte), &total) &&
            text_starts_with(rest, TEXT("%")))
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
        struct text count = text_take_while(&rest, is_word_byte);
        if (text_is_all(count, is_digit) &&
            !number_parse_unsigned(count, map_get(&log->counts, id, sizeof(uint64_t), NULL)))
            diag_die_at(input->name, input->line, "the count does not fit 64 bits");
    }
}

struct hydro_log hydro_log_read(const char *name)
{
    struct hydro_log log = {.cpu = NAN};
    struct input input;

    input_open(&input, name);
    for (struct text line; input_next_line(&input, &line);) {
        read_totals(&log, line);
        read_counters(&log, &input, line);
    }
    input_close(&input);
    return log;
}
