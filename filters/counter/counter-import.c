/* counter-import: turns the output of benchmark tools into a row for each run and counter. */
#include "common/io/append.h"
#include "common/report/table.h"
#include "filters/counter/formats/mmtk_form.h"
#include "filters/counter/keys/label_options.h"
#include "filters/counter/perf_stat/perf_form.h"
#include "filters/counter/sums/run_list.h"
#include "filters/counter/tools/tools.h"

static const struct form *const FORMS[] = {
    &HYPERFINE_FORM, &PYTEST_FORM,   &GBENCH_FORM,        &JMH_FORM,        &GO_FORM,
    &CARGO_FORM,     &GNU_TIME_FORM, &PERF_JSON_FORM,     &PERF_FORM,       &PERF_TEXT_FORM,
    &MMTK_FORM,      &NUMBERS_FORM,  &HYPERFINE_CSV_FORM, &GBENCH_CSV_FORM, nullptr};

struct options {
    struct cli_arguments arguments;
    int format, form;
    struct label_options labels;
};

static struct options parse_options(int argc, char **argv)
{
    const char *form_names[COUNT_OF(FORMS)];
    struct options options = {.format = TABLE_UNCHOSEN, .form = FORM_UNCHOSEN};
    const struct cli_option table[] = {
        LABEL_OPTION(&options.labels),
        FILE_LABELS_OPTION(&options.labels),
        {0, "input", "the form of the input, if its content misleads", .choice = &options.form,
         .choices = form_names},
        TABLE_FORMAT_OPTION(&options.format, TABLE_FORMATS),
        {},
    };
    const struct cli_program program = {
        .name = "counter-import",
        .summary = "Turn the output of benchmark tools into a row for each run and counter.",
        .example = "counter-import old.json new.json | counter-stats --compare file=old.json",
        .options = table,
    };

    form_list_names(FORMS, form_names);
    options.arguments = cli_parse(&program, argc, argv);
    return options;
}

static void label_input(struct label_options *options, struct labels *labels, const char *path)
{
    if (options->assignments.count || options->file_expression)
        label_options_enter_file(options, labels, path);
    else
        labels_preset(labels, labels_get(labels, TEXT("file")),
                      text_from(strcmp(path, "-") ? path : ""));
    if (labels_get(labels, TEXT("value"))->is_in_use)
        diag_die("the label 'value' is named like a column of the output; rename it");
}

static void import_files(struct observer *observer, struct labels *labels, struct options *options)
{
    const struct form_table table = {FORMS, &PERF_FORM};
    struct reading reading;

    reading_init(&reading, labels, observer, options->arguments.skip_bad);
    for (size_t i = 0; i < options->arguments.file_count; i++) {
        struct input input;
        input_open(&input, options->arguments.files[i]);
        label_input(&options->labels, labels, input.name);
        form_read(&reading, &input, &table, options->form);
        input_close(&input);
    }
    reading_finish(&reading);
}

int main(int argc, char **argv)
{
    struct options options = parse_options(argc, argv);
    struct labels labels;
    struct run_list runs;

    limbs_use_our_allocator();
    labels_init(&labels);
    label_options_apply(&options.labels, &labels);
    run_list_init(&runs);
    import_files(&runs.observer, &labels, &options);
    append_begin();
    run_list_print(&runs, &labels, options.format);
    append_commit();

    run_list_release(&runs);
    labels_release(&labels);
    label_options_release(&options.labels);
    return EXIT_SUCCESS;
}
