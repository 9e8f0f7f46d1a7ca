#include "tests/support/fuzz_harness.h"

filter_main counter_merge_main;

void fuzz(struct text input)
{
    if (fuzz_filter(counter_merge_main, "--skip-bad --input mmtk -f mmtk", input))
        fuzz_filter(counter_merge_main, "", fuzz_output());
}
