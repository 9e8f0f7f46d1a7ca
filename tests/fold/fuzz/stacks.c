#include "tests/support/fuzz_harness.h"

filter_main fold_opmap_main;

void fuzz(struct text input)
{
    fuzz_filter(fold_opmap_main, "--skip-bad --stacks", input);
    fuzz_set_side_file(input);
    fuzz_filter(fold_opmap_main, "--skip-bad --by id -f table --log " FUZZ_SIDE_FILE, input);
}
