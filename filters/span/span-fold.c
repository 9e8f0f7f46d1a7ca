/* span-fold: the spans of Chrome traces as folded stacks, weighed by self time. */
#include "common/cli/cli.h"
#include "common/io/output.h"
#include "filters/span/trace/file_kind.h"
#include "filters/span/trace/span_stacks.h"

struct options {
    struct cli_arguments arguments;
    const char *argument_key;
};

static struct options parse_options(int argc, char **argv)
{
    struct options options = {};
    const struct cli_option table[] = {TRACE_ARGUMENT_OPTION(&options.argument_key), {}};
    const struct cli_program program = {
        .name = "span-fold",
        .summary = "Turn the spans of Chrome traces into folded stacks, in nanoseconds.",
        .example = "span-fold --arg detail build/*.json | fold-top",
        .options = table,
    };

    options.arguments = cli_parse(&program, argc, argv);
    return options;
}

static void read_file(struct trace_reader *reader, const char *name)
{
    struct input input;

    input_open(&input, name);
    enum file_kind kind = file_kind_of(&input);
    if (kind == FILE_INSTRUMENTER)
        diag_die("%s: this is a file of instrumenter, not a trace; span-summary reads it", name);
    if (kind == FILE_UNKNOWN)
        file_kind_refuse(&input);
    if (kind == FILE_TRACE)
        trace_reader_read(reader, &input);
    input_close(&input);
}

int main(int argc, char **argv)
{
    struct options options = parse_options(argc, argv);
    struct bad_records bad_records = bad_records_new(options.arguments.skip_bad);
    struct trace_reader reader;
    struct span_stacks stacks;

    trace_reader_init(&reader, options.argument_key, span_stacks_init(&stacks, &reader),
                      &bad_records);
    for (size_t i = 0; i < options.arguments.file_count; i++)
        read_file(&reader, options.arguments.files[i]);
    bad_records_finish(&bad_records);
    trace_reader_finish(&reader);
    if (reader.async_count)
        diag_warn("left out %" PRIu64 " async span%s, as those are on no stack; see span-summary",
                  reader.async_count, plural(reader.async_count));
    trace_reader_release(&reader);
    stack_table_print(&stacks.table);
    span_stacks_release(&stacks);
    output_close();
    return EXIT_SUCCESS;
}
