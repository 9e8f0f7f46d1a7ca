/* One number to a line. Each is a run. */
#include "filters/counter/tools/tools.h"

static void read_numbers(struct reading *reading)
{
    struct input *input = reading->input;
    struct key_plan plan;
    struct observation value;

    key_plan_init(&plan, reading->labels, input);
    key_plan_finish(&plan);
    void *row = observer_row(reading->observer, &plan, nullptr);
    for (struct text line; input_next_content(input, &line);) {
        struct text number = text_trim_start(line);
        if (observer_parse(reading->observer, number, 0, &value)) {
            observer_deliver(reading->observer, row, &value);
            reading->bad_records.good_count++;
        } else if (*line.data != '#') {
            form_refuse_late_log(reading, line);
            bad_records_reject(&reading->bad_records, input, input->line, "'%.*s' %s",
                               TEXT_SHOWN(number), decimal_explain(number));
        }
    }
    key_plan_release(&plan);
}

static bool is_digit_or_mark(char byte)
{
    return is_digit(byte) || byte == ',' || byte == '.';
}

/* A first line like 1,234 fits too, so that the message can say what is wrong with it. */
static enum form_fit recognises(const struct reading *, struct head head)
{
    struct text number = text_trim_start(head.first);
    bool fits = value_parse(number, &(scaled){}) ||
                (is_digit(*number.data) && text_is_all(number, is_digit_or_mark));

    return fits ? FIT_DOUBTFUL : FIT_NONE;
}

const struct form NUMBERS_FORM = {"numbers", recognises, .read = read_numbers};
