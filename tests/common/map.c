#include "common/base/map.h"
#include "tests/support/unit.h"

enum { MANY = 20000 };

TEST(keys_are_any_bytes_and_values_start_zeroed)
{
    const struct text keys[] = {{}, TEXT("\0"), TEXT("a"), TEXT("a\0"), TEXT("a\0b")};
    struct map map = {};
    bool added;

    assert_null(map_first(&map));
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        assert_null(map_find(&map, keys[i]));
        uint64_t *value = map_get(&map, keys[i], sizeof *value, &added);
        assert_true(added);
        assert_int_equal(*value, 0);
        assert_int_equal((uintptr_t)value % alignof(max_align_t), 0);
        *value = UINT64_MAX;
        assert_ptr_equal(map_get(&map, keys[i], sizeof *value, &added), value);
        assert_false(added);
        assert_true(text_equals(map_key(value), keys[i]));
        assert_int_equal(*text_end(map_key(value)), '\0');
    }
    assert_int_equal(map_count(&map), COUNT_OF(keys));
    map_release(&map);
    assert_int_equal(map_count(&map), 0);
    assert_ptr_equal(map_intern(&map, TEXT("")).data, map_intern(&map, keys[0]).data);
    map_release(&map);
}

TEST(values_stay_in_place_and_in_order_as_the_map_grows)
{
    static size_t *places[MANY];
    struct map map = {};
    size_t seen = 0;

    for (size_t i = 0; i < MANY; i++)
        places[i] = map_get(&map, MAP_KEY(i), sizeof *places[i], nullptr);
    MAP_FOR_EACH (size_t, value, &map) {
        assert_ptr_equal(value, places[seen]);
        assert_ptr_equal(value, map_find(&map, MAP_KEY(seen)));
        seen++;
    }
    assert_int_equal(seen, MANY);
    map_release(&map);
}

TEST(a_batch_finds_what_single_lookups_would)
{
    static unsigned expected[MANY];
    struct map map = {};

    for (int round = 0; round < 2000; round++) {
        size_t numbers[MAP_BATCH], count = random_below(MAP_BATCH + 1);
        struct text keys[MAP_BATCH];
        void *values[MAP_BATCH];

        for (size_t i = 0; i < count; i++) {
            numbers[i] = i && !random_below(8) ? numbers[i - 1] : random_below(MANY);
            keys[i] = MAP_KEY(numbers[i]);
        }
        map_get_batch(&map, keys, count, sizeof *expected, values);
        for (size_t i = 0; i < count; i++) {
            assert_ptr_equal(values[i], map_find(&map, keys[i]));
            assert_int_equal((*(unsigned *)values[i])++, expected[numbers[i]]++);
        }
    }
    map_release(&map);
}

static int compare_lengths(const void *a, const void *b)
{
    return ORDER_OF(map_key(a).length, map_key(b).length);
}

static void assert_sorted(const struct map *map, int (*compare)(const void *, const void *),
                          const char *expected)
{
    void **values = map_sorted(map, compare);
    struct buffer keys = {};

    for (size_t i = 0; i < map_count(map); i++) {
        map_prefetch_ahead(values, i, map_count(map));
        buffer_printf(&keys, "%s ", map_key(values[i]).data);
    }
    assert_buffer(&keys, expected);
    free(values);
}

TEST(values_are_sorted_by_key_or_stably_by_a_function)
{
    struct map map = {};

    assert_sorted(&map, nullptr, "");
    for (struct text rest = TEXT("z bb é a ab B y abc x 1"); rest.length;)
        map_intern(&map, text_take_word(&rest));
    assert_sorted(&map, nullptr, "1 B a ab abc bb x y z é ");
    assert_sorted(&map, compare_lengths, "z a B y x 1 bb é ab abc ");
    map_release(&map);
}

RUN_TESTS(cmocka_unit_test(keys_are_any_bytes_and_values_start_zeroed),
          cmocka_unit_test(values_stay_in_place_and_in_order_as_the_map_grows),
          cmocka_unit_test(a_batch_finds_what_single_lookups_would),
          cmocka_unit_test(values_are_sorted_by_key_or_stably_by_a_function))
