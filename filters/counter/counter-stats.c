/* counter-stats: means with confidence intervals, comparisons, and a regression gate. */
#include "common/io/diag.h"
#include "filters/counter/keys/arguments.h"
#include "filters/counter/stats/comparison.h"
#include "filters/counter/sums/limbs.h"

struct options {
    struct cli_arguments arguments;
    int format;
    cli_list counters;
    struct decimal confidence;
    struct assignment base; /* of --compare */
    struct gate gate;
};

static struct decimal parse_confidence(const char *argument)
{
    struct decimal confidence;

    if (!decimal_parse(text_from(argument), &confidence) || confidence.whole ||
        !confidence.fraction)
        diag_die_usage("--confidence takes a number above 0 and below 1, not '%s'", argument);
    return confidence;
}

static struct gate parse_gate(const char *option, const char *argument, int direction)
{
    struct text digits = text_from(argument);
    struct decimal percent;

    if (!text_drop_suffix(&digits, TEXT("%")) || !decimal_parse(digits, &percent) ||
        decimal_is_negative(percent))
        diag_die_usage("%s takes a percentage such as 5%%, not '%s'", option, argument);
    if (direction < 0 && percent.whole >= 100)
        diag_die_usage("%s %s would let everything pass; give less than 100%%", option, argument);
    return (struct gate){direction, value_from_decimal(percent), argument};
}

static struct options parse_options(int argc, char **argv)
{
    struct options options = {.format = TABLE_UNCHOSEN};
    const char *confidence = "0.95", *compare = NULL, *above = NULL, *below = NULL;
    const struct cli_option table[] = {
        {0, "counter", "keep only these counters", "COUNTERS", .list = &options.counters},
        {0, "confidence", "of the intervals; the default is 0.95", "LEVEL", .string = &confidence},
        {0, "compare", "compare every other row with the base that has this label", "LABEL=VALUE",
         .string = &compare},
        {0, "fail-above", "exit 3 if a mean is surely over this much above its base", "P%",
         .string = &above},
        {0, "fail-below", "the same for a fall, as of throughput", "P%", .string = &below},
        TABLE_FORMAT_OPTION(&options.format, TABLE_FORMATS),
        {0},
    };
    const struct cli_program program = {
        .name = "counter-stats",
        .summary = "Turn the rows of counter-merge into means, intervals and comparisons.",
        .example = "counter-stats --compare config=old --fail-above 5% all.tsv",
        .options = table,
    };

    options.arguments = cli_parse(&program, argc, argv);
    options.confidence = parse_confidence(confidence);
    if (compare)
        options.base = arguments_split_assignment("--compare", compare);
    if (above && below)
        diag_die_usage("give --fail-above or --fail-below, and gate the other way in a second run");
    if ((above || below) && !compare)
        diag_die_usage("a gate needs --compare to name its base");
    if (above)
        options.gate = parse_gate("--fail-above", above, 1);
    if (below)
        options.gate = parse_gate("--fail-below", below, -1);
    return options;
}

int main(int argc, char **argv)
{
    struct options options = parse_options(argc, argv);
    struct run_table all;
    struct student student;
    bool passes = true;

    limbs_use_our_allocator();
    student_init(&student, options.confidence.fraction);
    run_table_init(&all, &options.counters, options.base.label);
    run_table_read(&all, &options.arguments);
    if (all.compared)
        passes =
            comparison_report(&all, &student, options.format, options.base.value, &options.gate);
    else
        run_table_print(&all, &student, options.format);

    run_table_release(&all);
    free(options.counters.items);
    return passes ? EXIT_SUCCESS : EXIT_GATE_FAILED;
}
