#include "tests/support/fuzz_harness.h"

filter_main counter_stats_main;

void fuzz(struct text input)
{
    if (!fuzz_filter(counter_stats_main, "--skip-bad -f table", input))
        return;
    fuzz_filter(counter_stats_main, "--skip-bad --compare config=old --fail-worse 5% -f svg",
                input);
    fuzz_filter(counter_stats_main, "--skip-bad --compare config=old -f svg", input);
    fuzz_filter(counter_stats_main, "--skip-bad --compare config=old --pool --geomean", input);
    fuzz_filter(counter_stats_main, "--skip-bad --compare counter=time -f markdown", input);
}
