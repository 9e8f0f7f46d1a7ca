/* stackcollapse: from the text of `perf script` to folded stacks. */
#include "common/perf/script/perf_script.h"
#include "filters/fold/folding/folder.h"

static struct cli_arguments parse_options(struct folder_options *options, int argc, char **argv)
{
    bool wants_inline = false, wants_context = false;
    const char *threads;
    const struct cli_option table[] = {
        FOLDER_OPTIONS(options),
        {'n', "nthreads", "inferno's option; it has no effect", "N", .string = &threads},
        {0, "inline", "refused: use perf script --inline", .flag = &wants_inline},
        {0, "context", "refused: use --srcline", .flag = &wants_context},
        {},
    };
    const struct cli_program program = {
        .name = "stackcollapse",
        .summary = "Fold the samples that perf script prints into one line per stack.",
        .example = "perf script | stackcollapse --kernel > out.folded",
        .options = table,
    };
    struct cli_arguments arguments = cli_parse(&program, argc, argv);

    if (wants_inline || wants_context)
        diag_die_usage("perf does the job of --inline and --context; use perf script --inline, "
                       "and perf script -F +srcline with --srcline");
    return arguments;
}

static void fold_file(struct folder *folder, struct perf_script *script, const char *name)
{
    struct input input;

    input_open(&input, name);
    for (const struct perf_sample *sample; (sample = perf_script_next(script, &input));) {
        if (folder_judge(folder, sample->event) != EVENT_LEFT_OUT &&
            !folder_add(folder, sample, folder_weight(folder, sample)))
            diag_die_at(name, script->line, "this stack's weight passes 64 bits; use --count");
    }
    input_close(&input);
}

int main(int argc, char **argv)
{
    struct folder_options options = {};
    struct cli_arguments arguments = parse_options(&options, argc, argv);
    struct perf_script script;
    struct folder folder;

    perf_script_init(&script, arguments.skip_bad);
    folder_init(&folder, &options);
    for (size_t i = 0; i < arguments.file_count; i++)
        fold_file(&folder, &script, arguments.files[i]);
    perf_script_finish(&script);
    folder_finish(&folder);
    return EXIT_SUCCESS;
}
