/* fold-top: ranks the frames of folded stacks by their weight, or by its change. */
#include "common/io/output.h"
#include "common/report/table.h"
#include "filters/fold/top/frame_report.h"

struct options {
    struct folded_options input;
    struct frame_report report;
    const char *callers, *callees;
};

static struct options parse_options(int argc, char **argv)
{
    static const char *const orders[] = {"self", "total", nullptr};
    struct options options = {.report = {.format = TABLE_UNCHOSEN, .order = ORDER_BY_SELF}};
    const char *top = nullptr;
    const struct cli_option table[] = {
        {0, "sort", "rank by a frame's own weight (the default), or with all that it calls",
         .choice = &options.report.order, .choices = orders},
        {0, "top", "print only the first N rows; on a terminal the default is 30", "N",
         .string = &top},
        {0, "callers", "rank the frames that call one that matches", "REGEX",
         .string = &options.callers},
        {0, "callees", "rank the frames that are called by one that matches", "REGEX",
         .string = &options.callees},
        FOLDED_BASE_OPTIONS(&options.input),
        TABLE_FORMAT_OPTION(&options.report.format, TABLE_FORMATS),
        {},
    };
    const struct cli_program program = {
        .name = "fold-top",
        .summary = "Rank the frames of folded stacks by their weight, or by its change.",
        .example = "perf fold | fold-top --callers '^malloc$'",
        .options = table,
    };

    options.input.arguments = cli_parse(&program, argc, argv);
    options.report.has_row_limit = top != nullptr;
    if (top && !number_parse_unsigned(text_from(top), &options.report.row_limit))
        diag_die_usage("--top takes a number of rows, not '%s'", top);
    if (!!options.callers + !!options.callees + !!options.input.base > 1)
        diag_die_usage("--callers, --callees and --base exclude each other");
    return options;
}

int main(int argc, char **argv)
{
    struct options options = parse_options(argc, argv);
    enum frame_view view = options.callers   ? VIEW_CALLERS
                           : options.callees ? VIEW_CALLEES
                                             : VIEW_ALL;
    const char *option = options.callers ? "--callers" : "--callees";
    const char *expression = options.callers ? options.callers : options.callees;
    struct folded_reader reader;
    struct frame_sums sums;

    frame_sums_init(&sums, view, expression ? pattern_compile(option, expression) : nullptr);
    folded_reader_init(&reader, &options.input);
    for (const struct folded_stack *stack; (stack = folded_reader_next(&reader));) {
        if (expression && reader.comparison.has_base)
            diag_die("%s has two weights on a line, so it cannot go with %s", reader.input.name,
                     option);
        frame_sums_add(&sums, stack);
    }
    folded_reader_finish(&reader);
    if (expression && !sums.stack_count)
        diag_die("%s '%s' matches no frame", option, expression);
    frame_report_print(&options.report, &sums, &reader.comparison);
    output_close();

    frame_sums_release(&sums);
    return EXIT_SUCCESS;
}
