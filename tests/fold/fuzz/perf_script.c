#include "tests/support/fuzz_harness.h"

filter_main stackcollapse_main, fold_opmap_main;

void fuzz(struct text input)
{
    fuzz_filter(stackcollapse_main, "--raw-symbols --count -e cpu-clock", input);
    if (fuzz_filter(stackcollapse_main,
                    "--skip-bad --all --addrs --srcline --tid --skip-after main", input) &&
        fuzz_output().length)
        fuzz_filter(fold_opmap_main, "", fuzz_output());
}
