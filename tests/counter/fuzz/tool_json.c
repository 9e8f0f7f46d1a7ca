#include "tests/support/fuzz_harness.h"

filter_main counter_import_main, counter_merge_main;

void fuzz(struct text input)
{
    if (fuzz_filter(counter_import_main, "--skip-bad -f csv", input))
        fuzz_filter(counter_merge_main, "", fuzz_output());
}
