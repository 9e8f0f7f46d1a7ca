#include "tests/support/fuzz_harness.h"

filter_main counter_merge_main;

void fuzz(struct text input)
{
    fuzz_filter(counter_merge_main, "--skip-bad --input perf", input);
    fuzz_filter(counter_merge_main, "--skip-bad --input perf-json --totals", input);
    fuzz_filter(counter_merge_main, "--skip-bad --input perf-text", input);
}
