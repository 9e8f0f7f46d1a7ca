/* fold-prune: merges folded stacks, and leaves out the stacks and frames that are not wanted. */
#include "common/io/output.h"
#include "filters/fold/prune/pruner.h"

static struct cli_arguments parse_options(int argc, char **argv, struct pruning *pruning)
{
    cli_list *patterns = pruning->patterns;
    const struct cli_option table[] = {
        {0, "keep", "keep only the stacks that have a matching frame", "REGEX",
         .list = &patterns[STEP_KEEP]},
        {0, "drop", "drop the stacks that have one", "REGEX", .list = &patterns[STEP_DROP]},
        {0, "root", "start each stack at its first match, or drop it", "REGEX",
         .list = &patterns[STEP_ROOT]},
        {0, "leaf", "end each stack at its first match", "REGEX", .list = &patterns[STEP_LEAF]},
        {0, "hide", "take matching frames out", "REGEX", .list = &patterns[STEP_HIDE]},
        {0, "no-generics", "take <...> out of names", .flag = &pruning->removes_generics},
        {0, "strip", "take every match out of names", "REGEX", .list = &patterns[STEP_STRIP]},
        {0, "squash", "show a frame that calls itself once", .flag = &pruning->squashes},
        {},
    };
    const struct cli_program program = {
        .name = "fold-prune",
        .summary = "Merge folded stacks, and prune them by these steps, in this order.",
        .example = "perf fold | fold-prune --hide '^std::' --no-generics | fold-top",
        .options = table,
    };

    return cli_parse(&program, argc, argv);
}

int main(int argc, char **argv)
{
    struct pruning pruning = {};
    struct folded_options input = {.arguments = parse_options(argc, argv, &pruning)};
    struct folded_reader reader;
    struct pruner pruner;

    pruner_init(&pruner, &pruning);
    folded_reader_init(&reader, &input);
    for (const struct folded_stack *stack; (stack = folded_reader_next(&reader));)
        pruner_add(&pruner, stack, reader.comparison.has_base);
    bad_records_finish(&reader.bad_records);
    pruner_warn_of_unmatched(&pruner);
    stack_table_print(&pruner.pruned);
    output_close();

    pruner_release(&pruner);
    for (size_t kind = 0; kind < STEP_KINDS; kind++)
        free(pruning.patterns[kind].items);
    return EXIT_SUCCESS;
}
