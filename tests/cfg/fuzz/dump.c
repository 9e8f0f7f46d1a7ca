#include "common/base/memory.h"
#include "tests/support/fuzz_harness.h"

filter_main cfg_annotate_main, cfg_dot_main, cfg_hot_main;

/* The input is a dump. After a form feed may come a profile, to annotate it with first. */
void fuzz(struct text input)
{
    static const char *const views[] = {nullptr, "--by loop", "--by insn -f table", "--list -m .",
                                        "--list -f table"};
    struct text dump = {}, profile = input;

    text_take_field(&profile, '\f', &dump);
    if (profile.length) {
        fuzz_set_side_file(profile);
        if (!fuzz_filter(cfg_annotate_main, "--skip-bad -p " FUZZ_SIDE_FILE, dump))
            return;
        dump = fuzz_output();
    }
    const char *view = views[input.length % COUNT_OF(views)];
    fuzz_filter(view ? cfg_hot_main : cfg_dot_main, view ? view : "", dump);
}
