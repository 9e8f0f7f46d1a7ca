/* rec-timeline: who ran what and when, in a StarPU trace. */
#include "common/io/output.h"
#include "common/report/svg.h"
#include "common/report/table.h"
#include "filters/rec/chart/gantt.h"
#include "filters/rec/chart/perfetto.h"

enum form { SVG, PERFETTO, TSV };

struct options {
    struct cli_arguments arguments;
    struct time_range range;
    int form, width;
    const char *title;
};

static struct options parse_options(int argc, char **argv)
{
    static const char *const forms[] = {"svg", "perfetto", "tsv", nullptr};
    struct options options = {.form = SVG};
    const char *from = nullptr, *to = nullptr, *width = nullptr;
    bool no_windows = false;
    const struct cli_option table[] = {
        {'f', "format", "a Gantt chart, which is the default; Trace Event JSON; or a table",
         .choice = &options.form, .choices = forms},
        TIME_RANGE_OPTIONS(&from, &to, &no_windows),
        SVG_TITLE_OPTION(&options.title),
        SVG_WIDTH_OPTION(&width),
        {},
    };
    const struct cli_program program = {
        .name = "rec-timeline",
        .summary = "Show what each worker of a StarPU trace.rec did, and when.",
        .example = "rec-timeline --from 250 --to 300 trace.rec > gantt.svg",
        .options = table,
    };

    options.arguments = cli_parse(&program, argc, argv);
    /* The TSV has no column for the file, so several traces would look like one. */
    if (options.arguments.file_count > 1 && options.form == TSV)
        diag_die_usage("-f tsv takes no second FILE");
    options.range = time_range_parse(from, to, no_windows);
    options.width = svg_parse_width(width, GANTT_USUAL_WIDTH);
    svg_check_usage(options.form == SVG, options.title, width);
    return options;
}

static void add_stretch(struct table *table, int64_t start, uint64_t duration, struct text type,
                        struct text name)
{
    table_add_fixed(table, start, MILLISECOND_PLACES);
    table_add_fixed(table, (int128)start + duration, MILLISECOND_PLACES);
    table_add_text(table, type);
    table_add_text(table, name);
}

static void add_interval_row(void *table, const struct interval *interval)
{
    const struct action *action = interval->action;

    table_add_integer(table, interval->lane->rank);
    table_add_integer(table, action->worker);
    if (action->worker == NO_WORKER)
        table_add_integer(table, action->thread);
    else
        table_add_undefined(table);
    add_stretch(table, interval->period.start, interval->period.duration, action->type,
                action->name);
}

static void add_instant_row(void *table, int64_t rank, const struct record *record)
{
    table_add_integer(table, rank);
    table_add_integer(table, NO_WORKER);
    table_add_undefined(table);
    add_stretch(table, record->time, 0, TEXT("Program"), record->action->name);
}

static void print_tsv(struct trace *trace, const struct options *options)
{
    static const char *const columns[] = {"rank", "worker", "thread", "start",
                                          "end",  "type",   "name"};
    struct table table;
    const struct timeline_writer writer = {&table, add_interval_row, add_instant_row};

    table_start(&table, TABLE_TSV, TABLE_TSV);
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        table_add_column(&table, text_from(columns[i]), COLUMN_TEXT);
    timeline_replay(trace, &options->arguments, options->range, &writer);
    table_finish(&table);
}

static void print_perfetto(struct trace *trace, const struct options *options)
{
    struct perfetto perfetto = {};
    const struct timeline_writer writer = perfetto_writer(&perfetto);

    timeline_replay(trace, &options->arguments, options->range, &writer);
    perfetto_finish(&perfetto);
}

static void print_svg(struct trace *trace, const struct options *options)
{
    const struct gantt_page page = {.title = options->title,
                                    .width = options->width,
                                    .trace_names = options->arguments.files,
                                    .trace_count = options->arguments.file_count,
                                    .aligns_starts = options->arguments.file_count > 1 &&
                                                     !time_range_has_ends(options->range)};
    struct chart chart;

    chart_init(&chart, (size_t)options->width);
    const struct timeline_writer writer = chart_writer(&chart);
    timeline_replay(trace, &options->arguments, options->range, &writer);
    gantt_print(&chart, &trace->reader.actions, &page);
    chart_release(&chart);
}

int main(int argc, char **argv)
{
    static void (*const printers[])(struct trace *, const struct options *) = {
        [SVG] = print_svg, [PERFETTO] = print_perfetto, [TSV] = print_tsv};
    struct options options = parse_options(argc, argv);
    struct trace trace = {};

    printers[options.form](&trace, &options);
    output_close();
    trace_release(&trace);
    return EXIT_SUCCESS;
}
