#include "tests/support/fuzz_harness.h"

filter_main cfg_annotate_main;

/* As little as gives the seeds' samples somewhere to go. */
#define DUMP                                                                                       \
    "begin_compilation\n  name \"int demo.Bench.machine(int[])\"\nend_compilation\n"               \
    "begin_cfg\n  name \"disassembly (after)\"\n  begin_block\n    name \"B0\"\n    flags\n"       \
    "    begin_HIR\n      0 0 v1 Goto loop:none\n"                                                 \
    "0x00000000: 33C0 xor eax, eax\n0x00000064: 33C0 xor eax, eax\n0x00000102: C3 ret\n <|@\n"     \
    "    end_HIR\n  end_block\nend_cfg\n"

void fuzz(struct text input)
{
    fuzz_set_side_file(TEXT(DUMP));
    fuzz_filter(cfg_annotate_main, "-p - " FUZZ_SIDE_FILE, input);
}
