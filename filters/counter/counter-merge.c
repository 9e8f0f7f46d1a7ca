/* counter-merge: folds measurements into count, total, minimum and maximum per key. */
#include "common/io/append.h"
#include "common/report/table.h"
#include "filters/counter/formats/lines_form.h"
#include "filters/counter/formats/merged_form.h"
#include "filters/counter/formats/mmtk_form.h"
#include "filters/counter/formats/table_form.h"
#include "filters/counter/keys/arguments.h"
#include "filters/counter/keys/label_options.h"
#include "filters/counter/perf_stat/perf_form.h"
#include "filters/counter/sums/merge_report.h"
#include "filters/counter/tools/tools.h"

enum { FORMAT_MMTK = TABLE_FORMAT_COUNT };

static const struct form *const FORMS[] = {&PERF_JSON_FORM, &PERF_FORM, &MERGED_FORM,
                                           &TABLE_FORM,     &MMTK_FORM, &PERF_TEXT_FORM,
                                           &LINES_FORM,     nullptr};
static const struct form *const IMPORTED_FORMS[] = {&HYPERFINE_FORM, &PYTEST_FORM, &GBENCH_FORM,
                                                    &JMH_FORM,       &GO_FORM,     &CARGO_FORM,
                                                    &GNU_TIME_FORM,  nullptr};
static const struct form_table INPUT = {
    FORMS, &PERF_FORM,
    "name the form with --input, or a table's columns with --values, or give perf stat -x, or -j",
    IMPORTED_FORMS};

struct options {
    struct cli_arguments arguments;
    int format, form;
    struct label_options labels;
    cli_list by, values;
    bool takes_totals, shortens_names;
};

static struct options parse_options(int argc, char **argv)
{
    static const char *const formats[] = {TABLE_FORMAT_NAMES, "mmtk", nullptr};
    const char *form_names[COUNT_OF(FORMS)];
    struct options options = {.format = TABLE_UNCHOSEN, .form = FORM_UNCHOSEN};
    const struct cli_option table[] = {
        {0, "by", "keep only these labels, besides counter and unit", "LABELS",
         .list = &options.by},
        LABEL_OPTION(&options.labels),
        FILE_LABELS_OPTION(&options.labels),
        {0, "totals", "make each input's total one observation", .flag = &options.takes_totals},
        {0, "short-names", "cut names like gc::Scan<T> to Scan", .flag = &options.shortens_names},
        {0, "values", "the columns of a table that hold numbers, each a counter", "COLUMNS",
         .list = &options.values},
        {0, "input", "the form of the input, if its content misleads", .choice = &options.form,
         .choices = form_names},
        TABLE_FORMAT_OPTION(&options.format, formats),
        {},
    };
    const struct cli_program program = {
        .name = "counter-merge",
        .summary = "Fold measurements into count, total, minimum and maximum per key, exactly.",
        .example =
            "for run in 1 2 3 4 5; do ./bench | counter-merge -l config=new >> all.tsv; done",
        .options = table,
    };

    form_list_names(FORMS, form_names);
    options.arguments = cli_parse(&program, argc, argv);
    if (options.values.count && options.form != FORM_UNCHOSEN && FORMS[options.form] != &TABLE_FORM)
        diag_die_usage("--values is for tables, not for --input %s", form_names[options.form]);
    return options;
}

/* The names of --values, ending in null, which lie in `names`; or null. */
static const char *const *list_value_columns(struct map *names, const cli_list *arguments)
{
    arguments_add_names(names, 0, "--values", arguments, true);
    const char **list = arena_new(&names->arena, (map_count(names) + 1) * sizeof *list);
    size_t count = 0;

    MAP_FOR_EACH (void, name, names)
        list[count++] = map_key(name).data;
    return count ? list : nullptr;
}

static void merge_value(struct observer *, void *row, scaled value)
{
    figures_add(row, value);
}

static void merge_figures(struct observer *, void *row, const struct figures *figures)
{
    figures_merge(row, figures);
}

static void merge_files(struct observer *merger, struct labels *labels, struct options *options)
{
    struct map value_names = {};
    struct reading reading;

    reading_init(&reading, labels, merger, options->arguments.skip_bad);
    reading.value_columns = list_value_columns(&value_names, &options->values);
    reading.takes_totals = options->takes_totals;
    for (size_t i = 0; i < options->arguments.file_count; i++) {
        struct input input;
        input_open(&input, options->arguments.files[i]);
        label_options_enter_file(&options->labels, labels, input.name);
        form_read(&reading, &input, &INPUT, options->form);
        input_close(&input);
    }
    reading_finish(&reading);
    map_release(&value_names);
}

int main(int argc, char **argv)
{
    struct options options = parse_options(argc, argv);
    struct labels labels;
    struct observer merger;

    limbs_use_our_allocator();
    labels_init(&labels);
    labels.shortens_names = options.shortens_names;
    labels_keep_only(&labels, &options.by);
    label_options_apply(&options.labels, &labels);
    observer_init(&merger, sizeof(struct figures), merge_value, merge_figures);
    merge_files(&merger, &labels, &options);
    labels_check_kept(&labels, &merger.rows);
    append_begin();
    if (options.format == FORMAT_MMTK)
        mmtk_report_print(&merger.rows, &labels);
    else
        merge_report_print(&merger.rows, &labels, options.format);
    append_commit();

    observer_release(&merger);
    labels_release(&labels);
    label_options_release(&options.labels);
    free(options.by.items);
    free(options.values.items);
    return EXIT_SUCCESS;
}
