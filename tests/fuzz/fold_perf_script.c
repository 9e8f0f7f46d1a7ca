#include "tests/fuzz/harness.h"

void fuzz(struct text input)
{
    fuzz_filter(stackcollapse_main, "--raw-symbols --count -e cpu-clock", input);
    if (fuzz_filter(stackcollapse_main,
                    "--skip-bad --all --addrs --srcline --tid --skip-after main", input) &&
        fuzz_output().length)
        fuzz_filter(fold_opmap_main, "", fuzz_output());
}
