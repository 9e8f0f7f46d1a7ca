#include "tests/fuzz/harness.h"

void fuzz(struct text input)
{
    fuzz_filter(rec_eff_main, "--skip-bad -f table", input);
    fuzz_filter(rec_eff_main, "--time", input);
}
