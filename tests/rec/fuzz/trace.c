#include "common/base/memory.h"
#include "tests/support/fuzz_harness.h"

filter_main rec_states_main, rec_eff_main, rec_timeline_main;

void fuzz(struct text input)
{
    static const char *const forms[] = {"--skip-bad", "--no-windows --width 200", "-f tsv",
                                        "-f perfetto --from 1"};

    if (fuzz_filter(rec_states_main, "--skip-bad --by worker", input))
        fuzz_require(fuzz_filter(rec_eff_main, "--time", fuzz_output()),
                     "rec-eff reads what rec-states writes");
    fuzz_filter(rec_timeline_main, forms[input.length % COUNT_OF(forms)], input);
}
