#include "common/number/number.h"
#include "tests/support/fuzz_harness.h"

filter_main span_fold_main, span_summary_main;

/* The sum of the numbers that `number_in` finds in the lines of the last output. */
static int128 sum_output(struct text (*number_in)(struct text line))
{
    int128 sum = 0, value;

    for (struct text rest = fuzz_output(), line; text_take_field(&rest, '\n', &line);)
        if (number_parse_wide(number_in(line), &value))
            sum += value;
    return sum;
}

static struct text weight_in(struct text line)
{
    return text_take_last_word(&line);
}

static struct text self_time_in(struct text line)
{
    text_take_word(&line);
    return text_take_word(&line);
}

void fuzz(struct text input)
{
    if (!fuzz_filter(span_fold_main, "--skip-bad --arg detail", input))
        return;
    int128 folded = sum_output(weight_in);
    fuzz_require(fuzz_filter(span_summary_main, "--skip-bad", input), "both read the same traces");
    fuzz_require(sum_output(self_time_in) == folded, "both find the same self time");
}
