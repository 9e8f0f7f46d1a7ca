#include "filters/rec/chart/bins.h"
#include "tests/support/unit.h"

enum { STRETCHES = 40 };

struct stretch {
    int64_t start, end;
};

static void assert_bins_hold(const struct bins *bins, const struct strip *strip,
                             const struct stretch *stretches)
{
    int64_t width = INT64_C(1) << bins->shift;

    assert_in_range(bins_count(bins), 1, bins->per_strip);
    for (size_t index = 0; index < bins_count(bins); index++) {
        int64_t from = (bins_first(bins) + (int64_t)index) * width, expected = 0;
        for (const struct stretch *it = stretches; it < stretches + STRETCHES; it++)
            expected += MAX(MIN(it->end, from + width) - MAX(it->start, from), 0);
        assert_int_equal(bins_at(bins, strip, index), expected);
    }
}

TEST(each_bin_holds_the_time_that_falls_in_it_at_any_width)
{
    for (int round = 0; round < 50; round++) {
        /* The first round fills the ring, from an odd bin on. */
        struct stretch stretches[STRETCHES];
        struct bins bins = bins_new(2048);
        struct strip strip = {};
        size_t range = (size_t)1 << round;

        for (struct stretch *it = stretches; it < stretches + STRETCHES; it++) {
            it->start = round ? (int64_t)random_below(range) - (int64_t)range / 2 : 1;
            it->end = round ? it->start + 1 + (int64_t)random_below(range) : 2049;
            bins_add_time(&bins, &strip, it->start, (uint64_t)(it->end - it->start));
        }
        do
            assert_bins_hold(&bins, &strip, stretches);
        while (bins_coarsen(&bins));
        bins_release(&bins);
    }
}

RUN_TESTS(cmocka_unit_test(each_bin_holds_the_time_that_falls_in_it_at_any_width))
