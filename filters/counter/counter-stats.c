/* counter-stats: means with confidence intervals, comparisons, and a regression gate. */
#include "common/io/diag.h"
#include "common/io/output.h"
#include "common/report/svg.h"
#include "filters/counter/keys/arguments.h"
#include "filters/counter/stats/gate.h"
#include "filters/counter/stats/geomean.h"
#include "filters/counter/stats/pairing.h"
#include "filters/counter/stats/report/comparison_plot.h"
#include "filters/counter/stats/report/comparison_table.h"
#include "filters/counter/stats/report/summary_table.h"

enum { FORMAT_SVG = TABLE_FORMAT_COUNT };

struct options {
    struct cli_arguments arguments;
    int format;
    const char *title;
    struct run_choice choice;
    struct comparison comparison;
};

static uint64_t parse_confidence(const char *argument)
{
    struct decimal confidence;

    if (!decimal_parse(text_from(argument), &confidence) || confidence.whole ||
        !confidence.fraction)
        diag_die_usage("--confidence takes a number above 0 and below 1, not '%s'", argument);
    return confidence.fraction;
}

static void parse_gate(struct comparison *comparison, enum gate_kind gate, const char *option,
                       const char *argument)
{
    struct decimal percent;

    if (!argument)
        return;
    if (comparison->gate)
        diag_die_usage("give only one of --fail-worse, --fail-above and --fail-below, and gate "
                       "the other way in a second run");
    struct text digits = text_from(argument);
    if (!text_drop_suffix(&digits, TEXT("%")) || !decimal_parse(digits, &percent) ||
        decimal_is_negative(percent))
        diag_die_usage("%s takes a percentage such as 5%%, not '%s'", option, argument);
    if (gate != GATE_ABOVE && percent.whole >= 100)
        diag_die_usage("%s %s would let any fall pass; give less than 100%%", option, argument);
    comparison->gate = gate;
    comparison->percent = value_from_decimal(percent);
    comparison->percent_text = argument;
}

static void parse_base(struct options *options, const char *compare)
{
    if (compare) {
        struct assignment base = arguments_split_assignment("--compare", compare);
        options->choice.compared = base.label;
        options->comparison.base_value = base.value;
    } else if (options->comparison.gate) {
        diag_die_usage("a gate needs --compare to name its base");
    } else if (options->comparison.takes_geomeans || options->format == FORMAT_SVG) {
        diag_die_usage("%s needs --compare to name its base",
                       options->comparison.takes_geomeans ? "--geomean" : "-f svg");
    }
}

static struct options parse_options(int argc, char **argv)
{
    static const char *const formats[] = {TABLE_FORMAT_NAMES, "svg", nullptr};
    struct options options = {.format = TABLE_UNCHOSEN};
    const char *confidence = "0.95", *compare = nullptr, *worse = nullptr, *above = nullptr,
               *below = nullptr;
    const struct cli_option table[] = {
        {0, "by", "keep only these labels, besides counter, unit and the compared one", "LABELS",
         .list = &options.choice.by},
        {0, "counter", "keep only these counters", "COUNTERS", .list = &options.choice.counters},
        {0, "pool", "take every observation for a run, and not every row",
         .flag = &options.choice.pools},
        {0, "confidence", "of the intervals; the default is 0.95", "LEVEL", .string = &confidence},
        {0, "compare", "compare every other row with the base that has this label", "LABEL=VALUE",
         .string = &compare},
        {0, "geomean", "print and gate the geometric mean of each counter's ratios",
         .flag = &options.comparison.takes_geomeans},
        {0, "fail-worse", "exit 3 if a rate per second surely fell, or else a mean rose, by more",
         "P%", .string = &worse},
        {0, "fail-above", "exit 3 if any mean surely rose by more", "P%", .string = &above},
        {0, "fail-below", "exit 3 if any mean surely fell by more", "P%", .string = &below},
        TABLE_FORMAT_OPTION(&options.format, formats),
        SVG_TITLE_OPTION(&options.title),
        {},
    };
    const struct cli_program program = {
        .name = "counter-stats",
        .summary = "Turn a row for each run into means, intervals, comparisons and a gate.",
        .example = "hyperfine -N -r 1 -L build old,new -L round $(seq -s, 20) \\\n"
                   "      --export-json runs.json '{build}/bench' &&\n"
                   "  counter-import runs.json |\n"
                   "      counter-stats --by build --compare build=old --fail-worse 5%",
        .options = table,
    };

    options.arguments = cli_parse(&program, argc, argv);
    options.comparison.confidence = parse_confidence(confidence);
    parse_gate(&options.comparison, GATE_WORSE, "--fail-worse", worse);
    parse_gate(&options.comparison, GATE_ABOVE, "--fail-above", above);
    parse_gate(&options.comparison, GATE_BELOW, "--fail-below", below);
    parse_base(&options, compare);
    if (options.format == FORMAT_SVG)
        svg_refuse_terminal();
    else if (options.title)
        diag_die_usage("--title is for -f svg");
    return options;
}

/* Prints the findings, and returns the exit status. */
static int report(const struct options *options, const struct run_table *all,
                  const struct findings *findings)
{
    const struct comparison *comparison = &options->comparison;

    if (comparison->gate)
        gate_check_counters(comparison, all, findings);
    if (options->format == FORMAT_SVG)
        comparison_plot_print(comparison, all, findings, options->title);
    else
        comparison_table_print(comparison, all, findings, options->format);
    output_close();
    return comparison->gate ? gate_conclude(comparison, findings) : EXIT_SUCCESS;
}

static int compare(const struct options *options, struct run_table *all)
{
    const struct comparison *comparison = &options->comparison;
    struct findings pairs = pairing_find(all, comparison->base_value, comparison->gate);
    struct geomeans means = {};

    comparison_judge(comparison, all, &pairs);
    gate_check_pairs(comparison, all, &pairs);
    if (comparison->takes_geomeans) {
        geomean_check_pairs(&pairs);
        geomeans_init(&means, comparison, all, &pairs);
    }
    int status = report(options, all, comparison->takes_geomeans ? &means.findings : &pairs);
    geomeans_release(&means);
    findings_release(&pairs);
    return status;
}

int main(int argc, char **argv)
{
    struct options options = parse_options(argc, argv);
    struct run_table all;
    int status = EXIT_SUCCESS;

    limbs_use_our_allocator();
    run_table_read(&all, &options.choice, &options.arguments);
    if (all.compared) {
        status = compare(&options, &all);
    } else {
        summary_table_print(&all, options.comparison.confidence, options.format);
        output_close();
    }

    run_table_release(&all);
    free(options.choice.by.items);
    free(options.choice.counters.items);
    return status;
}
