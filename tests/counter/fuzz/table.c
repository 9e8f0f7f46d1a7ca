#include "tests/support/fuzz_harness.h"

filter_main counter_stats_main, counter_merge_main;

void fuzz(struct text input)
{
    fuzz_filter(counter_stats_main, "--skip-bad --compare config=old -f table", input);
    if (fuzz_filter(counter_merge_main, "--skip-bad --short-names", input))
        fuzz_filter(counter_stats_main, "", fuzz_output());
}
