#include "common/base/arena.h"
#include "common/base/scan.h"
#include "tests/support/child.h"

TEST(an_arena_gives_zeroed_aligned_blocks_that_stay_put)
{
    enum { BLOCKS = 500 };
    struct arena arena = {};
    unsigned char *blocks[BLOCKS];

    for (size_t i = 0; i < BLOCKS; i++) {
        blocks[i] = arena_new(&arena, i * i);
        assert_int_equal((uintptr_t)blocks[i] % alignof(max_align_t), 0);
        assert_int_equal(scan_count((struct text){(char *)blocks[i], i * i}, '\0'), i * i);
        memset(blocks[i], (char)i, i * i);
    }
    for (size_t i = 0; i < BLOCKS; i++)
        assert_int_equal(scan_count((struct text){(char *)blocks[i], i * i}, (char)i), i * i);
    arena_release(&arena);
}

static void ask_for_a_size_that_wraps(void)
{
    free(memory_resize(nullptr, SIZE_MAX / 2 + 2, 2));
}

static void print_what_printf_refuses(void)
{
    buffer_printf(output_buffer(), "%ls", L"\xd800");
}

TEST(what_cannot_be_held_ends_the_run)
{
    assert_child(ask_for_a_size_that_wraps, ON_PIPE, 1, "profpipe: out of memory\n");
    assert_child(print_what_printf_refuses, ON_PIPE, 1, "profpipe: out of memory\n");
}

RUN_TESTS(cmocka_unit_test(an_arena_gives_zeroed_aligned_blocks_that_stay_put),
          cmocka_unit_test(what_cannot_be_held_ends_the_run))
