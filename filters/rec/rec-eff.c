/* rec-eff: where a task runtime loses its efficiency, from a table of states. */
#include "common/cli/cli.h"
#include "common/io/diag.h"
#include "common/io/output.h"
#include "common/report/svg.h"
#include "filters/rec/efficiency/figure.h"
#include "filters/rec/efficiency/run_tables.h"

enum { FORMAT_SVG = TABLE_FORMAT_COUNT };

struct options {
    struct cli_arguments arguments;
    double sequential_time; /* or 0 */
    const char *reference, *title;
    bool shows_times, shows_runs;
    int format, width;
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
    static const char *const formats[] = {TABLE_FORMAT_NAMES, "svg", nullptr};
    struct options options = {.format = TABLE_UNCHOSEN};
    const char *sequential_time = nullptr, *width = nullptr;
    const struct cli_option table[] = {
        {'s', "seq-task-time", "the task time of a sequential run", "MS",
         .string = &sequential_time},
        {0, "seq_task_time", "the same, as StarPU's script spells it", "MS",
         .string = &sequential_time},
        {'r', "reference", "take that time from this state table", "FILE",
         .string = &options.reference},
        {'t', "time", "print the four times, not the efficiencies", .flag = &options.shows_times},
        {0, "runs", "print a row for each file, with its speedup", .flag = &options.shows_runs},
        TABLE_FORMAT_OPTION(&options.format, formats),
        SVG_TITLE_OPTION(&options.title),
        SVG_WIDTH_OPTION(&width),
        {},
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
    if (options.shows_times && (options.shows_runs || options.format == FORMAT_SVG))
        diag_die_usage("-t prints times, and %s efficiencies; choose one",
                       options.shows_runs ? "--runs" : "-f svg");
    options.width = svg_parse_width(width, 0);
    svg_check_usage(options.format == FORMAT_SVG, options.title, width);
    return options;
}

/* A key of `map` that `other` lacks, as its value; or null. */
static const void *find_extra(const struct map *map, const struct map *other)
{
    MAP_FOR_EACH (char, value, map)
        if (!map_find(other, map_key(value)))
            return value;
    return nullptr;
}

/* The sequential run, whose task time is T1. */
struct reference {
    struct run run;
    struct map task_names;
};

static double read_reference(struct reference *reference, const struct options *options)
{
    struct run *run = &reference->run;

    run->file = options->reference;
    run->times = state_table_read(run->file, options->arguments.skip_bad, &reference->task_names);
    if (run->times.worker_count > 1 && !options->shows_times)
        diag_warn("the reference %s has %zu workers, so it is no sequential run, and Task and "
                  "Parallel may be too high",
                  run->file, run->times.worker_count);
    return run_task_time(run);
}

static void check_same_tasks(const struct reference *reference, const char *file,
                             const struct map *task_names)
{
    const void *extra = find_extra(task_names, &reference->task_names);
    const void *name = extra ? extra : find_extra(&reference->task_names, task_names);

    if (name)
        diag_warn("%s and the reference %s may not have done the same work: only %s has tasks "
                  "named '%.*s'",
                  file, reference->run.file, extra ? file : "the reference",
                  TEXT_SHOWN(map_key(name)));
}

static struct run *read_runs(const struct options *options)
{
    const struct cli_arguments *arguments = &options->arguments;
    struct run *runs = memory_new(arguments->file_count, sizeof *runs);
    struct reference reference = {};
    double sequential_time =
        options->reference ? read_reference(&reference, options) : options->sequential_time;

    for (size_t i = 0; i < arguments->file_count; i++) {
        struct map task_names = {};
        runs[i].file = arguments->files[i];
        runs[i].times = state_table_read(runs[i].file, arguments->skip_bad,
                                         options->reference ? &task_names : nullptr);
        if (!options->shows_times) {
            run_evaluate(&runs[i], sequential_time);
            check_same_tasks(&reference, runs[i].file, &task_names);
        }
        map_release(&task_names);
    }
    if (sequential_time == 0 && !options->shows_times)
        diag_warn("Task is taken as 1; give the sequential task time with -s or -r");
    map_release(&reference.task_names);
    return runs;
}

static void print_table(const struct options *options, const struct run *runs, size_t count)
{
    struct table table;

    table_start(&table, options->format, TABLE_CSV);
    if (options->shows_times)
        run_tables_print_times(&table, runs, count);
    else if (options->shows_runs || (count > 1 && table_is_for_people(&table)))
        run_tables_print_runs(&table, runs, count);
    else
        run_tables_print_efficiencies(&table, runs, count);
}

int main(int argc, char **argv)
{
    struct options options = parse_options(argc, argv);
    struct run *runs = read_runs(&options);

    if (options.format == FORMAT_SVG)
        figure_print(runs, options.arguments.file_count, options.title, options.width);
    else
        print_table(&options, runs, options.arguments.file_count);
    output_close();
    free(runs);
    return EXIT_SUCCESS;
}
