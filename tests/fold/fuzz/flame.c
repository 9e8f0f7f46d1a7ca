#include "tests/support/fuzz_harness.h"

filter_main fold_flame_main;

void fuzz(struct text input)
{
    fuzz_filter(fold_flame_main, "--skip-bad --width 300", input);
    fuzz_set_side_file(text_after(input, input.length / 2));
    fuzz_filter(fold_flame_main, "--skip-bad --reverse -f text --normalize --base " FUZZ_SIDE_FILE,
                (struct text){input.data, input.length / 2});
}
