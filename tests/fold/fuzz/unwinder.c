#include <stdlib.h>

#include "common/base/scan.h"
#include "tests/support/fuzz_harness.h"

filter_main perf_fold_main;

/* An input is a recording and then the program that it ran, which it names as the side file. */
void fuzz(struct text input)
{
    const char *program = scan_find_last(input, TEXT("\177ELF"));

    if (!program)
        return;
    setenv("PERF_BUILDID_DIR", "/dev/null", true);
    fuzz_set_side_file(text_between(program, text_end(input)));
    fuzz_filter(perf_fold_main, "--symfs /dev/fd --srcline", text_between(input.data, program));
}
