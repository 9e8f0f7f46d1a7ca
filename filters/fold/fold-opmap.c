/* fold-opmap: charges each folded stack to the dataflow operator that was running. */
#include <math.h>

#include "common/cli/cli.h"
#include "common/io/output.h"
#include "common/report/table.h"
#include "common/stacks/folded_reader.h"
#include "filters/fold/operators/operator_report.h"

enum { BY_UNCHOSEN = -1 };

struct options {
    struct folded_options input;
    int format, by;
    const char *pattern, *log;
    bool prints_stacks;
};

static struct options parse_options(int argc, char **argv)
{
    static const char *const groupings[] = {"operator", "id", "name", nullptr};
    struct options options = {.format = TABLE_UNCHOSEN, .by = BY_UNCHOSEN};
    const struct cli_option table[] = {
        {0, "by", "a row per operator (the default), per id or per name", .choice = &options.by,
         .choices = groupings},
        {0, "pattern", "for other engines: frames that match name an operator", "REGEX",
         .string = &options.pattern},
        {0, "log", "add cpu, items and per_item from Hydro's output", "FILE",
         .string = &options.log},
        {0, "stacks", "print folded stacks of operators, for a flame graph",
         .flag = &options.prints_stacks},
        FOLDED_BASE_OPTIONS(&options.input),
        TABLE_FORMAT_OPTION(&options.format, TABLE_FORMATS),
        {},
    };
    const struct cli_program program = {
        .name = "fold-opmap",
        .summary = "Charge each folded stack to the dataflow operator that was running.",
        .example = "perf script | stackcollapse | fold-opmap --by id",
        .options = table,
    };

    options.input.arguments = cli_parse(&program, argc, argv);
    if (options.prints_stacks && (options.by != BY_UNCHOSEN || options.log))
        diag_die_usage("--stacks prints no table, so it goes with neither --by nor --log");
    if (options.log)
        cli_refuse_second_stdin(&options.input.arguments, "--log", options.log);
    if (options.log && options.input.base && strcmp(options.log, "-") == 0 &&
        strcmp(options.input.base, "-") == 0)
        diag_die_usage("--log and --base cannot both be standard input");
    return options;
}

struct charger {
    const struct options *options;
    struct folded_reader reader;
    struct operators operators;
    struct stream_operator nobody; /* owns the stacks that name no operator */
    struct stack_table stacks;
    ARRAY(frame_id) stack;
};

static frame_id frame_id_of(struct charger *charger, struct stream_operator *named)
{
    if (!named->has_frame_id) {
        struct buffer frame = {};
        buffer_add(&frame, named->name.name);
        if (named->name.id.length)
            buffer_add_byte(&frame, ':');
        buffer_add(&frame, named->name.side);
        buffer_add(&frame, named->name.id);
        named->frame_id = stack_table_intern(&charger->stacks, buffer_text(&frame));
        named->has_frame_id = true;
        buffer_release(&frame);
    }
    return named->frame_id;
}

static void add_operator_stack(struct charger *charger, struct stream_operator *named,
                               struct text callers, const struct weights *weights)
{
    charger->stack.count = 0;
    for (; named; named = operators_find_last(&charger->operators, callers, &callers)) {
        frame_id id = frame_id_of(charger, named);
        if (!charger->stack.count || charger->stack.items[charger->stack.count - 1] != id)
            *ARRAY_PUSH(&charger->stack) = id;
    }
    stack_table_add(&charger->stacks, charger->stack.items, charger->stack.count, weights,
                    charger->reader.comparison.has_base);
}

static void charge_stack(struct charger *charger, const struct folded_stack *stack)
{
    struct text callers;
    struct stream_operator *owner =
        operators_find_last(&charger->operators, stack->frames, &callers);

    if (!owner)
        owner = &charger->nobody;
    owner->owns_a_stack = true;
    weights_add(&owner->weights, &stack->weights);
    if (charger->options->prints_stacks)
        add_operator_stack(charger, owner, callers, &stack->weights);
}

static void warn_of_lost_weight(const struct charger *charger)
{
    struct decimal twice = charger->nobody.weights.profile;
    const char *cure = "record with --call-graph dwarf, and keep inlined frames";

    decimal_add(&twice, twice);
    if (!charger->options->pattern && !map_count(&charger->operators.all))
        diag_warn("no frame names an operator of Hydro; %s, or name other operators with "
                  "--pattern, or use fold-top to rank functions",
                  cure);
    else if (decimal_compare(twice, charger->reader.comparison.total.profile) > 0)
        diag_warn("over half the weight has no operator; %s", cure);
}

static void print_table(const struct charger *charger)
{
    const struct options *options = charger->options;
    struct hydro_log log = options->log ? hydro_log_read(options->log) : (struct hydro_log){};
    struct operator_report report = {.format = options->format,
                                     .by = options->by == BY_UNCHOSEN ? BY_OPERATOR : options->by,
                                     .log = options->log ? &log : nullptr,
                                     .comparison = &charger->reader.comparison};

    if (isnan(log.cpu))
        diag_warn("%s has no 'Total N%%', so cpu is undefined", options->log);
    operator_report_print(&report, &charger->operators, &charger->nobody);
    map_release(&log.counts);
}

int main(int argc, char **argv)
{
    struct options options = parse_options(argc, argv);
    struct charger charger = {.options = &options, .nobody = {.name = {.name = UNATTRIBUTED}}};

    operators_init(&charger.operators, options.pattern);
    folded_reader_init(&charger.reader, &options.input);
    for (const struct folded_stack *stack; (stack = folded_reader_next(&charger.reader));)
        charge_stack(&charger, stack);
    folded_reader_finish(&charger.reader);
    warn_of_lost_weight(&charger);
    if (options.prints_stacks)
        stack_table_print(&charger.stacks);
    else
        print_table(&charger);
    output_close();

    operators_release(&charger.operators);
    stack_table_release(&charger.stacks);
    free(charger.stack.items);
    return EXIT_SUCCESS;
}
