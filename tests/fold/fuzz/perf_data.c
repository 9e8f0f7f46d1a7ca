#include <stdlib.h>

#include "tests/support/fuzz_harness.h"

filter_main perf_fold_main;

/* make runs the fuzzers at the top of the source. No file outside of this folder is sought. */
#define ROOT "tests/data/perf/root"

void fuzz(struct text input)
{
    setenv("PERF_BUILDID_DIR", ROOT, true);
    fuzz_filter(perf_fold_main,
                input.length % 2 ? "--symfs " ROOT " --tid --all --addrs --to 50"
                                 : "--symfs " ROOT " --no-inline --kallsyms " ROOT
                                   "/../tiny.kallsyms",
                input);
}
