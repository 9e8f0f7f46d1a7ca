/* What every unit test needs: cmocka, seeded random numbers, and a check on a buffer. */
#ifndef TESTS_SUPPORT_UNIT_H
#define TESTS_SUPPORT_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "common/base/buffer.h"
#include "common/base/memory.h"

#define TEST(name) static void name(void **)

#define RUN_TESTS(...)                                                                             \
    int main(void)                                                                                 \
    {                                                                                              \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests(tests, nullptr, nullptr);                                    \
    }

/* Checks what was appended to a buffer, and frees it. */
#define assert_buffer(buffer, expected)                                                            \
    do {                                                                                           \
        assert_string_equal(buffer_string(buffer), expected);                                      \
        buffer_release(buffer);                                                                    \
    } while (0)

/* The same sequence on every run and machine. */
static inline uint64_t random_bits(void)
{
    static uint64_t seed = 88172645463325252;
    seed ^= seed << 13;
    seed ^= seed >> 7;
    seed ^= seed << 17;
    return seed;
}

static inline size_t random_below(size_t limit)
{
    return (size_t)(random_bits() % limit);
}

#endif
