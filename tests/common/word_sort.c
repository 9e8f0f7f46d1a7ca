#include "common/base/word_sort.h"

#include "common/base/memory.h"
#include "common/base/sort.h"
#include "tests/support/unit.h"

static int compare_rows(const void *left, const void *right, void *width)
{
    const uint64_t *a = left, *b = right;
    size_t word = 0;

    while (word + 1 < *(size_t *)width && a[word] == b[word])
        word++;
    return ORDER_OF(a[word], b[word]);
}

/* Words have up to `bits` bits, and as many are short as long, which makes buckets uneven. */
static void assert_sorts(size_t count, size_t width, unsigned bits)
{
    size_t size = width * sizeof(uint64_t);
    uint64_t *actual = memory_new(count, size), *expected = memory_new(count, size);
    static uint64_t state = 1;

    for (size_t i = 0; i < count * width; i++) {
        state = state * 6364136223846793005 + 1442695040888963407;
        actual[i] = expected[i] = state >> (64 - bits) >> (state >> 20) % bits;
    }
    qsort_r(expected, count, size, compare_rows, &width);
    word_sort(actual, count, size);
    assert_memory_equal(actual, expected, count * size);
    free(actual);
    free(expected);
}

TEST(rows_of_any_width_and_spread_sort_as_qsort_has_it)
{
    const size_t counts[] = {0, 1, 2, 3, 25, 1000, 20000};
    const unsigned bits[] = {1, 3, 20, 64};

    for (size_t width = 1; width <= 3; width++)
        for (size_t i = 0; i < COUNT_OF(counts); i++)
            for (size_t j = 0; j < COUNT_OF(bits); j++)
                assert_sorts(counts[i], width, bits[j]);
}

static unsigned __int128 first_letter(const void *word)
{
    return (unsigned __int128)1 << *(const char *)word;
}

static int compare_strings(const void *left, const void *right)
{
    return strcmp(left, right);
}

static void sort_strings(void **words, size_t count)
{
    sort_pointers(words, count, compare_strings);
}

TEST(pointers_fall_by_a_wide_number_and_ties_are_the_callers)
{
    char words[][3] = {"0b", "z", "0a", "Ab", "1", "Aa"};
    const char *const expected[] = {"z", "Aa", "Ab", "1", "0a", "0b"};
    void *sorted[COUNT_OF(words)];

    for (size_t i = 0; i < COUNT_OF(words); i++)
        sorted[i] = words[i];
    word_sort_falling(sorted, COUNT_OF(words), first_letter, sort_strings);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        assert_string_equal(sorted[i], expected[i]);
}

RUN_TESTS(cmocka_unit_test(rows_of_any_width_and_spread_sort_as_qsort_has_it),
          cmocka_unit_test(pointers_fall_by_a_wide_number_and_ties_are_the_callers))
