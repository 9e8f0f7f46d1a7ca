/* span-summary: the time and memory of each span that the Rust crate instrumenter traced. */
#include "common/cli/cli.h"
#include "common/io/bad_records.h"
#include "common/io/output.h"
#include "common/report/table.h"
#include "filters/span/instrumenter/analyzer_layout.h"
#include "filters/span/instrumenter/group_table.h"

enum { INSTRUMENTER = TABLE_FORMAT_COUNT };

/* Each is two cells in every row, so a short file could otherwise ask for a vast table. */
enum { COLUMN_PAIR_LIMIT = 4096 };

struct options {
    struct cli_arguments arguments;
    const char *counter_names;
    int format;
};

static struct options parse_options(int argc, char **argv)
{
    static const char *const formats[] = {TABLE_FORMAT_NAMES, "instrumenter", NULL};
    struct options options = {.format = TABLE_UNCHOSEN};
    const struct cli_option table[] = {
        {0, "counters", "name the hardware counters, in their order", "NAME,...",
         .string = &options.counter_names},
        TABLE_FORMAT_OPTION(&options.format, formats),
        {0},
    };
    const struct cli_program program = {
        .name = "span-summary",
        .summary = "Sum up the spans that the Rust crate instrumenter writes.",
        .example = "span-summary --counters instructions,llc_misses run.tracing.json",
        .options = table,
    };

    options.arguments = cli_parse(&program, argc, argv);
    return options;
}

static void add_span(struct span_groups *groups, const struct span_record *span,
                     const struct input *input)
{
    if (!span_groups_add(groups, span))
        diag_die_at(input->name, input->line, "a sum passes 128 bits");
    if (groups->most_counters + map_count(&groups->parameter_names) > COLUMN_PAIR_LIMIT)
        diag_die_at(input->name, input->line,
                    "there are more counters and parameter names than the limit of 4,096");
}

static void read_file(struct span_groups *groups, struct bad_records *bad_records, const char *name)
{
    struct input input;
    struct span_record span = {0};

    input_open(&input, name);
    for (struct text line; input_next_line(&input, &line);) {
        if (!text_trim_start(line).length)
            continue;
        if (span_record_parse(&span, line)) {
            add_span(groups, &span, &input);
            bad_records->good_count++;
        } else if (span.json.is_past_limit) {
            diag_die_at(name, input.line, "%s", span.json.problem);
        } else {
            bad_records_reject(bad_records, &input, input.line, "%s, at byte %zu",
                               span.json.problem, span.json.problem_column);
        }
    }
    span_record_release(&span);
    input_close(&input);
}

static void check_counters(const struct span_groups *groups, const char *names)
{
    size_t uneven = 0;

    if (names && map_count(&groups->by_meta)) {
        size_t named = *names ? scan_count(text_from(names), ',') + 1 : 0;
        if (named != groups->most_counters)
            diag_die("--counters gives %zu name%s, but the spans have %zu counter%s", named,
                     plural(named), groups->most_counters, plural(groups->most_counters));
    }
    MAP_FOR_EACH (const struct group, group, &groups->by_meta)
        uneven += group->has_uneven_counters;
    if (uneven)
        diag_warn("some spans lack counters in %zu group%s; those count as 0", uneven,
                  plural(uneven));
}

int main(int argc, char **argv)
{
    struct options options = parse_options(argc, argv);
    struct bad_records bad_records = bad_records_new(options.arguments.skip_bad);
    struct span_groups groups = {0};

    for (size_t i = 0; i < options.arguments.file_count; i++)
        read_file(&groups, &bad_records, options.arguments.files[i]);
    bad_records_finish(&bad_records);
    check_counters(&groups, options.counter_names);
    if (options.format == INSTRUMENTER)
        analyzer_layout_print(&groups);
    else
        group_table_print(&groups, options.counter_names, options.format);
    output_close();
    span_groups_release(&groups);
    return EXIT_SUCCESS;
}
