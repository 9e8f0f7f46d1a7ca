#include "common/stacks/folded_reader.h"

bool folded_reader_next(struct input *input, struct bad_records *bad_records, struct text *stack,
                        struct decimal *weight)
{
    for (struct text line; input_next_content(input, &line);) {
        struct text word = text_take_last_word(&line);
        bool is_number = decimal_parse(word, weight);

        if (*line.data == '#' && (!is_number || line.data[1] == ' '))
            continue;
        if (is_number && !decimal_is_negative(*weight)) {
            bad_records->good_count++;
            *stack = text_trim(line);
            return true;
        }
        bad_records_reject(
            bad_records, input, input->line, "the weight '%.*s' %s%s", TEXT_SHOWN(word),
            is_number ? "is negative" : decimal_explain(word),
            bad_records->good_count ? "" : "; the text of perf script needs stackcollapse first");
    }
    return false;
}
