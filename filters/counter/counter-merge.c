/* counter-merge: folds measurements into count, total, minimum and maximum per key. */
#include "common/io/output.h"
#include "common/report/table.h"
#include "filters/counter/formats/form.h"
#include "filters/counter/keys/arguments.h"
#include "filters/counter/keys/label_options.h"
#include "filters/counter/sums/exact.h"
#include "filters/counter/sums/merge_report.h"

enum { FORMAT_MMTK = TABLE_FORMAT_COUNT };

struct options {
    struct cli_arguments arguments;
    int format, form;
    struct label_options labels;
    cli_list values;
    bool takes_totals, shortens_names;
};

static struct options parse_options(int argc, char **argv)
{
    static const char *const formats[] = {TABLE_FORMAT_NAMES, "mmtk", NULL};
    struct options options = {.format = TABLE_UNCHOSEN, .form = FORM_UNCHOSEN};
    const struct cli_option table[] = {
        {0, "by", "keep only these labels, besides counter and unit", "LABELS",
         .list = &options.labels.by},
        {'l', "label", "set a label on every observation; repeatable", "LABEL=VALUE",
         .list = &options.labels.assignments},
        {0, "file-labels", "set a label for each named group, matched on a file's path", "REGEX",
         .string = &options.labels.file_expression},
        {0, "totals", "make each input's total one observation", .flag = &options.takes_totals},
        {0, "short-names", "cut names like gc::Scan<T> to Scan", .flag = &options.shortens_names},
        {0, "values", "the columns of a table that hold numbers, each a counter", "COLUMNS",
         .list = &options.values},
        {0, "input", "the form of the input, if its first line misleads", .choice = &options.form,
         .choices = FORM_NAMES},
        TABLE_FORMAT_OPTION(&options.format, formats),
        {0},
    };
    const struct cli_program program = {
        .name = "counter-merge",
        .summary = "Fold measurements into count, total, minimum and maximum per key, exactly.",
        .example = "./bench | counter-merge -l config=new >> all.tsv",
        .options = table,
    };

    options.arguments = cli_parse(&program, argc, argv);
    if (options.values.count && options.form != FORM_UNCHOSEN && options.form != FORM_TABLE)
        diag_die_usage("--values is for tables, not for --input %s", FORM_NAMES[options.form]);
    return options;
}

/* The names of --values, ending in NULL, which lie in `names`; or NULL. */
static const char *const *list_value_columns(struct map *names, const cli_list *arguments)
{
    arguments_add_names(names, 0, "--values", arguments, true);
    const char **list = arena_new(&names->arena, (map_count(names) + 1) * sizeof *list);
    size_t count = 0;

    MAP_FOR_EACH (void, name, names)
        list[count++] = map_key(name).data;
    return count ? list : NULL;
}

static void merge_files(struct merger *merger, struct options *options)
{
    struct map value_names = {0};
    struct reading reading = {.merger = merger,
                              .value_columns = list_value_columns(&value_names, &options->values),
                              .takes_totals = options->takes_totals};

    for (size_t i = 0; i < options->arguments.file_count; i++) {
        struct input input;
        input_open(&input, options->arguments.files[i]);
        label_options_enter_file(&options->labels, merger->labels, input.name);
        form_read(&reading, &input, options->form);
        input_close(&input);
    }
    form_finish(&reading);
    map_release(&value_names);
}

int main(int argc, char **argv)
{
    struct options options = parse_options(argc, argv);
    struct bad_records bad_records = bad_records_new(options.arguments.skip_bad);
    struct labels labels;
    struct merger merger = {.labels = &labels, .bad_records = &bad_records};

    exact_use_our_allocator();
    labels_start(&labels);
    labels.shortens_names = options.shortens_names;
    label_options_apply(&options.labels, &labels);
    merge_files(&merger, &options);
    label_options_check(&options.labels, &labels, &merger.rows);
    if (options.format == FORMAT_MMTK)
        mmtk_report_print(&merger.rows, &labels);
    else
        merge_report_print(&merger.rows, &labels, options.format);
    output_close();

    merger_release(&merger);
    labels_release(&labels);
    label_options_release(&options.labels);
    free(options.values.items);
    return EXIT_SUCCESS;
}
