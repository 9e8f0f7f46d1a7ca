#include "tests/support/fuzz_harness.h"

filter_main span_summary_main;

void fuzz(struct text input)
{
    fuzz_filter(span_summary_main, "--skip-bad -f table", input);
    fuzz_filter(span_summary_main, input.length % 2 ? "-f instrumenter" : "-f json", input);
}
