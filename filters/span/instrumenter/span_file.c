#include "filters/span/instrumenter/span_file.h"

/* Each is two cells in every row, so a short file could otherwise ask for a vast table. */
enum { COLUMN_PAIR_LIMIT = 4096 };

static void add_span(struct span_groups *groups, const struct span_record *span,
                     const struct input *input)
{
    if (!span_groups_add(groups, span))
        diag_die_at(input->name, input->line, "a sum passes 128 bits");
    if (groups->most_counters + map_count(&groups->parameter_names) > COLUMN_PAIR_LIMIT)
        diag_die_at(input->name, input->line,
                    "there are more counters and parameter names than the limit of 4,096");
}

void span_file_read(struct input *input, struct span_groups *groups,
                    struct bad_records *bad_records)
{
    struct span_record span = {0};

    for (struct text line; input_next_line(input, &line);) {
        if (!text_trim_start(line).length)
            continue;
        if (span_record_parse(&span, line)) {
            add_span(groups, &span, input);
            bad_records->good_count++;
        } else if (span.json.is_past_limit) {
            diag_die_at(input->name, input->line, "%s", span.json.problem);
        } else {
            bad_records_reject(bad_records, input, input->line, "%s, at byte %zu",
                               span.json.problem, span.json.problem_column);
        }
    }
    span_record_release(&span);
}
