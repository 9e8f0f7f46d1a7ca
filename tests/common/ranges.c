#include "common/base/ranges.h"
#include "tests/support/unit.h"

enum { SPACE = 200, SETS = 6, STEPS = 3000 };

static void check(const struct ranges *ranges, const void *const *model)
{
    for (uint64_t address = 0; address < SPACE; address++) {
        struct range found = ranges_find(ranges, address);
        assert_ptr_equal(found.value, model[address]);
        assert_in_range(address, found.start, found.last);
        assert_ptr_equal(model[found.start], found.value);
        assert_ptr_equal(model[MIN(found.last, SPACE - 1)], found.value);
    }
}

TEST(copies_and_changes_agree_with_plain_arrays)
{
    static const void *models[SETS][SPACE];
    static char values[STEPS];
    struct ranges sets[SETS] = {};
    struct range_store store = {};

    for (size_t step = 0; step < STEPS; step++) {
        size_t set = random_below(SETS), other = random_below(SETS);
        if (set != other && random_below(8) == 0) {
            sets[set] = ranges_copy(&store, &sets[other]);
            memcpy(models[set], models[other], sizeof *models);
        } else {
            size_t start = random_below(SPACE - 20), length = random_below(20);
            ranges_set(&store, &sets[set], start, length, &values[step]);
            for (size_t i = 0; i < length; i++)
                models[set][start + i] = &values[step];
        }
        check(&sets[set], models[set]);
        check(&sets[other], models[other]);
    }
    arena_release(&store.arena);
}

TEST(moved_ranges_outlast_their_old_arena_and_stay_shared)
{
    struct ranges sets[SETS] = {};
    struct range_store store = {};

    for (uint64_t address = 0; address < SPACE; address += 2)
        ranges_set(&store, &sets[0], address, 1,
                   memcpy(arena_new(&store.arena, sizeof address), &address, sizeof address));
    for (size_t set = 1; set < SETS; set++)
        sets[set] = ranges_copy(&store, &sets[0]);
    struct arena old = store.arena;
    store.arena = (struct arena){};
    for (size_t set = 0; set < SETS; set++)
        ranges_move(&store, &sets[set], sizeof(uint64_t));
    arena_release(&old);

    ranges_set(&store, &sets[1], 0, SPACE, nullptr);
    for (uint64_t address = 0; address < SPACE; address += 2) {
        const uint64_t *value = ranges_find(&sets[0], address).value;
        assert_int_equal(*value, address);
        assert_ptr_equal(ranges_find(&sets[SETS - 1], address).value, value);
        assert_null(ranges_find(&sets[0], address + 1).value);
        assert_null(ranges_find(&sets[1], address).value);
    }
    arena_release(&store.arena);
}

TEST(a_range_stops_at_the_last_address)
{
    struct ranges ranges = {};
    struct range_store store = {};

    ranges_set(&store, &ranges, UINT64_MAX - 1, 100, &store);
    assert_ptr_equal(ranges_find(&ranges, UINT64_MAX).value, &store);
    assert_null(ranges_find(&ranges, 0).value);
    arena_release(&store.arena);
}

RUN_TESTS(cmocka_unit_test(copies_and_changes_agree_with_plain_arrays),
          cmocka_unit_test(moved_ranges_outlast_their_old_arena_and_stay_shared),
          cmocka_unit_test(a_range_stops_at_the_last_address))
