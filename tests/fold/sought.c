#include "filters/fold/symbols/sought.h"
#include "common/base/word_sort.h"
#include "tests/support/unit.h"

static void check(const struct sought *sought, uint64_t start)
{
    size_t first = 0;

    while (first < sought->count && sought->addresses[first] < start)
        first++;
    assert_int_equal(sought_first_from(sought, start), first);
}

TEST(addresses_are_found_where_a_plain_loop_finds_them)
{
    enum { MOST = 200 };
    static const uint64_t clusters[] = {0, 0x400000, UINT64_C(1) << 47, UINT64_MAX - 1000};
    uint64_t addresses[MOST];
    struct sought sought;

    for (size_t count = 1; count <= MOST; count++) {
        size_t first = random_below(COUNT_OF(clusters));
        size_t spread = 1 + random_below(COUNT_OF(clusters) - first);
        for (size_t i = 0; i < count; i++)
            addresses[i] = clusters[first + random_below(spread)] + random_below(1001);
        word_sort(addresses, count, sizeof *addresses);
        sought_init(&sought, addresses, count);
        for (size_t i = 0; i < 3 * count; i++)
            check(&sought, addresses[i / 3] + i % 3 - 1);
        check(&sought, 0);
        check(&sought, UINT64_MAX);
        sought_release(&sought);
    }
}

RUN_TESTS(cmocka_unit_test(addresses_are_found_where_a_plain_loop_finds_them))
