#include "tests/support/fuzz_harness.h"

filter_main fold_opmap_main, fold_prune_main, fold_top_main;

void fuzz(struct text input)
{
    fuzz_filter(fold_top_main, "--skip-bad -f table", input);
    fuzz_filter(fold_top_main, "--skip-bad --callers a", input);
    fuzz_filter(fold_prune_main, "--skip-bad --root . --hide ^a --no-generics --strip \\d --squash",
                input);
    fuzz_filter(fold_opmap_main, "--skip-bad --stacks", input);
    fuzz_set_side_file(input);
    fuzz_filter(fold_top_main, "--skip-bad --normalize --base " FUZZ_SIDE_FILE, input);
    fuzz_filter(fold_opmap_main, "--skip-bad --by id -f table --log " FUZZ_SIDE_FILE, input);
}
