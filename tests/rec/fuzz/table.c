#include "tests/support/fuzz_harness.h"

filter_main rec_eff_main;

void fuzz(struct text input)
{
    fuzz_filter(rec_eff_main, "--skip-bad -f table", input);
    fuzz_filter(rec_eff_main, "--time", input);
    fuzz_filter(rec_eff_main, input.length % 2 ? "--runs -f table" : "-s 1e9 -f svg", input);
}
