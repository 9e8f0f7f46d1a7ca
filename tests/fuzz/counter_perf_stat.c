#include "tests/fuzz/harness.h"

void fuzz(struct text input)
{
    fuzz_filter(counter_merge_main, "--skip-bad --input perf", input);
    fuzz_filter(counter_merge_main, "--skip-bad --input perf-json --totals", input);
}
