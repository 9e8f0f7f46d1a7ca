/* rec-eff: where a task runtime loses its efficiency, from a table of states. */
#include "common/cli/cli.h"
#include "common/io/output.h"
#include "common/report/table.h"
#include "filters/rec/state_table.h"
#include "filters/rec/trace/record.h"

struct options {
    struct cli_arguments arguments;
    double sequential_time; /* or 0 */
    const char *reference;
    bool shows_times;
    int format;
};

static double parse_sequential_time(const char *argument)
{
    struct decimal time;

    if (!decimal_parse(text_from(argument), &time) || decimal_is_negative(time) ||
        decimal_is_zero(time))
        diag_die_usage("-s takes milliseconds above 0, not '%s'", argument);
    return decimal_to_double(time);
}

static struct options parse_options(int argc, char **argv)
{
    struct options options = {.format = TABLE_UNCHOSEN};
    const char *sequential_time = NULL;
    const struct cli_option table[] = {
        {'s', "seq-task-time", "the task time of a sequential run", "MS",
         .string = &sequential_time},
        {0, "seq_task_time", "the same, as StarPU's script spells it", "MS",
         .string = &sequential_time},
        {'r', "reference", "take that time from this state table", "FILE",
         .string = &options.reference},
        {'t', "time", "print the four times, not the efficiencies", .flag = &options.shows_times},
        TABLE_FORMAT_OPTION(&options.format, TABLE_FORMATS),
        {0},
    };
    const struct cli_program program = {
        .name = "rec-eff",
        .summary = "Split the parallel efficiency of a run into its factors, from rec-states.",
        .example = "rec-states < trace.rec | rec-eff -s 60093.9",
        .options = table,
    };

    options.arguments = cli_parse(&program, argc, argv);
    if (sequential_time && options.reference)
        diag_die_usage("-s and -r both give the sequential task time; choose one");
    if (sequential_time)
        options.sequential_time = parse_sequential_time(sequential_time);
    if (options.reference)
        cli_refuse_second_stdin(&options.arguments, "--reference", options.reference);
    return options;
}

/* PARALLEL is the product of the four that follow it. */
enum efficiency { PARALLEL, TASK, RUNTIME, SCHEDULING, PIPELINE, BALANCE, EFFICIENCY_COUNT };

struct run {
    const char *file;
    struct state_times times;
    double efficiencies[EFFICIENCY_COUNT];
};

static double task_time_of(const char *file, const struct state_times *times)
{
    if (decimal_is_zero(times->milliseconds[TASK_TIME]))
        diag_die("%s: the table has no task time, so there is no efficiency; -t shows its times",
                 file);
    return decimal_to_double(times->milliseconds[TASK_TIME]);
}

static double add_time(struct decimal *sum, const struct run *run, enum time_kind kind)
{
    decimal_add(sum, run->times.milliseconds[kind]);
    return decimal_to_double(*sum);
}

static void compute_efficiencies(struct run *run, double sequential_time)
{
    struct decimal sum = run->times.milliseconds[TASK_TIME];
    double tasks = task_time_of(run->file, &run->times);
    double with_scheduling = add_time(&sum, run, SCHEDULING_TIME);
    double with_runtime = add_time(&sum, run, RUNTIME_TIME);
    double all = add_time(&sum, run, IDLE_TIME);
    double ideal = sequential_time > 0 ? sequential_time : tasks;

    run->efficiencies[PARALLEL] = ideal / all;
    run->efficiencies[TASK] = ideal / tasks;
    run->efficiencies[RUNTIME] = with_scheduling / with_runtime;
    run->efficiencies[SCHEDULING] = tasks / with_scheduling;
    run->efficiencies[PIPELINE] = with_runtime / all;
    run->efficiencies[BALANCE] = run->times.balance;
}

/* The least of the four factors, or EFFICIENCY_COUNT if none loses anything. */
static enum efficiency worst_factor(const struct run *run)
{
    enum efficiency worst = TASK;
    for (enum efficiency factor = RUNTIME; factor <= PIPELINE; factor++)
        if (run->efficiencies[factor] < run->efficiencies[worst])
            worst = factor;
    return run->efficiencies[worst] < 1 ? worst : EFFICIENCY_COUNT;
}

/* "loses most", and with several runs for which of them, if not for all. */
static void describe_loss(struct buffer *remark, enum efficiency row, const struct run *runs,
                          size_t count)
{
    size_t losers = 0;

    buffer_add_string(remark, "← loses most");
    size_t plain_length = remark->length;
    for (size_t i = 0; i < count; i++)
        if (worst_factor(&runs[i]) == row)
            buffer_printf(remark, "%s%zu", losers++ ? ", " : " in run ", i + 1);
    if (losers == 0 || losers == count)
        remark->length = losers ? plain_length : 0;
}

static void start_table(struct table *table, const struct options *options, const struct run *runs)
{
    size_t count = options->arguments.file_count;
    struct text single = options->shows_times ? TEXT("Duration") : TEXT("Value");

    table_start(table, options->format, TABLE_CSV);
    table_add_column(table, options->shows_times ? TEXT("Time") : TEXT("Efficiency"), COLUMN_NAME);
    for (size_t i = 0; i < count; i++)
        table_add_column(table, count == 1 ? single : text_from(runs[i].file),
                         options->shows_times ? COLUMN_MILLISECONDS : COLUMN_SHARE);
}

static void print_efficiencies(const struct options *options, const struct run *runs)
{
    static const char *const names[] = {"Parallel",   "Task",     "Runtime",
                                        "Scheduling", "Pipeline", "Balance"};
    struct buffer remarks[EFFICIENCY_COUNT] = {0};
    size_t count = options->arguments.file_count;
    bool has_balance = false;
    struct table table;

    for (size_t i = 0; i < count; i++)
        has_balance |= runs[i].times.has_workers;
    start_table(&table, options, runs);
    for (enum efficiency row = 0; row <= (has_balance ? BALANCE : PIPELINE); row++) {
        describe_loss(&remarks[row], row, runs, count);
        if (remarks[row].length)
            table_set_remark(&table, TONE_BAD, buffer_string(&remarks[row]));
        table_add_text(&table, text_from(names[row]));
        for (size_t i = 0; i < count; i++)
            table_add_double(&table, runs[i].efficiencies[row], 6);
    }
    table_finish(&table);
    for (size_t row = 0; row < EFFICIENCY_COUNT; row++)
        buffer_release(&remarks[row]);
}

static void print_times(const struct options *options, const struct run *runs)
{
    static const char *const names[] = {"Runtime", "Task", "Idle", "Scheduling"};
    struct table table;

    start_table(&table, options, runs);
    for (enum time_kind kind = 0; kind < TIME_KIND_COUNT; kind++) {
        table_add_text(&table, text_from(names[kind]));
        for (size_t i = 0; i < options->arguments.file_count; i++)
            table_add_fixed(&table,
                            decimal_scale(runs[i].times.milliseconds[kind], MILLISECOND_PLACES),
                            MILLISECOND_PLACES);
    }
    table_finish(&table);
}

static double find_sequential_time(const struct options *options)
{
    if (!options->reference)
        return options->sequential_time;
    struct state_times times = state_table_read(options->reference, options->arguments.skip_bad);
    return task_time_of(options->reference, &times);
}

int main(int argc, char **argv)
{
    struct options options = parse_options(argc, argv);
    const struct cli_arguments *arguments = &options.arguments;
    double sequential_time = find_sequential_time(&options);
    struct run *runs = memory_new(arguments->file_count, sizeof *runs);

    for (size_t i = 0; i < arguments->file_count; i++) {
        runs[i].file = arguments->files[i];
        runs[i].times = state_table_read(runs[i].file, arguments->skip_bad);
        if (!options.shows_times)
            compute_efficiencies(&runs[i], sequential_time);
    }
    if (options.shows_times) {
        print_times(&options, runs);
    } else {
        if (sequential_time == 0)
            diag_warn("Task is taken as 1; give the sequential task time with -s or -r");
        print_efficiencies(&options, runs);
    }
    output_close();
    free(runs);
    return EXIT_SUCCESS;
}
