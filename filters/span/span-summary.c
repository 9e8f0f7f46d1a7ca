/* span-summary: the time of each span in Chrome traces, or in the files of instrumenter. */
#include "common/cli/cli.h"
#include "common/io/output.h"
#include "common/report/table.h"
#include "filters/span/instrumenter/analyzer_layout.h"
#include "filters/span/instrumenter/group_table.h"
#include "filters/span/instrumenter/span_file.h"
#include "filters/span/trace/file_kind.h"
#include "filters/span/trace/name_table.h"

enum { INSTRUMENTER = TABLE_FORMAT_COUNT };

struct options {
    struct cli_arguments arguments;
    const char *argument_key, *counter_names;
    int format;
};

static struct options parse_options(int argc, char **argv)
{
    static const char *const formats[] = {TABLE_FORMAT_NAMES, "instrumenter", nullptr};
    struct options options = {.format = TABLE_UNCHOSEN};
    const struct cli_option table[] = {
        TRACE_ARGUMENT_OPTION(&options.argument_key),
        {0, "counters", "name instrumenter's hardware counters, in their order", "NAME,...",
         .string = &options.counter_names},
        TABLE_FORMAT_OPTION(&options.format, formats),
        {},
    };
    const struct cli_program program = {
        .name = "span-summary",
        .summary = "Sum up the spans of Chrome traces, or of the Rust crate instrumenter, by name.",
        .example = "span-summary --arg detail build/*.json",
        .options = table,
    };

    options.arguments = cli_parse(&program, argc, argv);
    return options;
}

/* All files of a run are of one kind, so only one half of this is filled. */
struct summary {
    enum file_kind kind;
    const char *first_file;
    struct bad_records bad_records;
    struct span_groups groups;
    struct trace_reader traces;
    struct name_times times;
};

static void settle_kind(struct summary *summary, const struct options *options, const char *file,
                        enum file_kind kind)
{
    bool is_trace = kind == FILE_TRACE;

    if (summary->first_file && kind != summary->kind)
        diag_die("%s is a trace and %s is not, so they cannot be summed",
                 is_trace ? file : summary->first_file, is_trace ? summary->first_file : file);
    if (is_trace && (options->counter_names || options->format == INSTRUMENTER))
        diag_die("%s is a trace, but %s is for the files of instrumenter", file,
                 options->counter_names ? "--counters" : "-f instrumenter");
    if (!is_trace && options->argument_key)
        diag_die("%s is not a trace, which --arg is for", file);
    summary->kind = kind;
    summary->first_file = summary->first_file ? summary->first_file : file;
}

static void read_file(struct summary *summary, const struct options *options, const char *name)
{
    struct input input;

    input_open(&input, name);
    enum file_kind kind = file_kind_of(&input);
    if (kind == FILE_UNKNOWN && summary->kind == FILE_TRACE)
        file_kind_refuse(&input);
    if (kind == FILE_TRACE) {
        settle_kind(summary, options, name, FILE_TRACE);
        trace_reader_read(&summary->traces, &input);
    } else if (kind != FILE_EMPTY) {
        settle_kind(summary, options, name, FILE_INSTRUMENTER);
        span_file_read(&input, &summary->groups, &summary->bad_records);
    }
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
    struct summary summary = {.kind = options.argument_key ? FILE_TRACE : FILE_INSTRUMENTER,
                              .bad_records = bad_records_new(options.arguments.skip_bad)};

    trace_reader_init(&summary.traces, options.argument_key,
                      name_times_init(&summary.times, &summary.traces), &summary.bad_records);
    for (size_t i = 0; i < options.arguments.file_count; i++)
        read_file(&summary, &options, options.arguments.files[i]);
    bad_records_finish(&summary.bad_records);
    trace_reader_finish(&summary.traces);
    check_counters(&summary.groups, options.counter_names);
    if (options.format == INSTRUMENTER)
        analyzer_layout_print(&summary.groups);
    else if (summary.kind == FILE_TRACE)
        name_table_print(&summary.times, options.format);
    else
        group_table_print(&summary.groups, options.counter_names, options.format);
    span_groups_release(&summary.groups);
    name_times_release(&summary.times);
    trace_reader_release(&summary.traces);
    output_close();
    return EXIT_SUCCESS;
}
