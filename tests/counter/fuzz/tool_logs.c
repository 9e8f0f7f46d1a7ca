#include "tests/support/fuzz_harness.h"

filter_main counter_import_main;

void fuzz(struct text input)
{
    fuzz_filter(counter_import_main, "--skip-bad -f json", input);
}
