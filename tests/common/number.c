#include <inttypes.h>
#include <math.h>

#include "common/number/format.h"
#include "common/number/units.h"
#include "tests/support/unit.h"

enum { ROUNDS = 50000 };

static uint64_t random_integer(void)
{
    return random_bits() >> random_below(64);
}

TEST(integers_are_read_and_written_as_the_c_library_does)
{
    for (int round = 0; round < ROUNDS; round++) {
        struct buffer expected = {}, actual = {};
        uint64_t value = random_integer(), read;

        buffer_printf(&expected, "%" PRIu64, value);
        format_unsigned(&actual, value);
        assert_buffer(&actual, buffer_string(&expected));
        assert_true(number_parse_unsigned(buffer_text(&expected), &read));
        assert_int_equal(read, value);

        size_t digits = expected.length;
        buffer_add_repeated(&expected, "/:\xb0"[random_below(3)], SCAN_PADDING);
        assert_int_equal(number_read_sixteen(expected.data, &read), MIN(digits, 16));
        assert_int_equal(read, value / POWERS_OF_TEN[digits - MIN(digits, 16)]);
        assert_int_equal(number_read_eight(expected.data, &read), MIN(digits, 8));
        assert_int_equal(read, value / POWERS_OF_TEN[digits - MIN(digits, 8)]);
        buffer_release(&expected);
    }
}

TEST(overflow_and_stray_bytes_are_refused)
{
    struct buffer out = {};
    uint64_t small;
    int64_t narrow;
    int128 wide;

    assert_false(number_parse_unsigned(TEXT("18446744073709551616"), &small));
    assert_false(number_parse_unsigned(TEXT(""), &small));
    assert_false(number_parse_unsigned(TEXT("1 "), &small));
    assert_false(number_parse_signed(TEXT("9223372036854775808"), &narrow));
    assert_false(number_parse_wide(TEXT("170141183460469231731687303715884105728"), &wide));
    assert_false(number_parse_wide(TEXT("340282366920938463463374607431768211456"), &wide));
    assert_false(number_parse_hex(TEXT("10000000000000000"), &small));
    assert_false(number_parse_hex(TEXT("0x1"), &small));
    assert_true(number_parse_hex(TEXT("0fFfffffffffffff9"), &small));
    assert_int_equal(small, UINT64_MAX - 6);
    assert_true(number_parse_wide(TEXT("-170141183460469231731687303715884105728"), &wide));
    format_fixed(&out, wide, 6);
    assert_buffer(&out, "-170141183460469231731687303715884.105728");
}

/* Half of them lie on or beside a tie. */
static double random_double(void)
{
    double sign = random_below(8) ? 1 : -1;
    if (random_below(2))
        return sign * ldexp((double)random_integer(), -(int)random_below(80));
    return sign * ((double)random_below(2000000) + 0.5) / (double)POWERS_OF_TEN[random_below(12)];
}

TEST(doubles_are_written_as_printf_does)
{
    for (int round = 0; round < ROUNDS; round++) {
        struct buffer expected = {}, actual = {};
        double value = random_double();
        int places = (int)random_below(10), digits = 1 + (int)random_below(12);

        buffer_printf(&expected, "%.*f %.*g", places, value, digits, value);
        format_double(&actual, value, (unsigned)places);
        buffer_add_byte(&actual, ' ');
        format_significant(&actual, value, (unsigned)digits);
        assert_buffer(&actual, buffer_string(&expected));
        buffer_release(&expected);
    }
}

TEST(people_get_three_or_four_digits_and_a_unit)
{
    const struct {
        void (*add)(struct buffer *, double);
        double value;
        const char *expected;
    } cases[] = {
        {units_add_time, 0.25, "0.25 ns"},     {units_add_time, 850, "850 ns"},
        {units_add_time, 999.6, "1.00 µs"},    {units_add_time, -12345678, "-12.3 ms"},
        {units_add_time, 7.2e12, "7200 s"},    {units_add_size, 512, "512 B"},
        {units_add_size, 1572864, "1.50 MiB"}, {units_add_amount, 0.125, "0.125"},
        {units_add_amount, 12345.6, "12346"},  {units_add_amount, 123456789, "123 M"},
        {units_add_amount, 1e30, "1e+30"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buffer out = {};
        cases[i].add(&out, cases[i].value);
        assert_buffer(&out, cases[i].expected);
    }
}

RUN_TESTS(cmocka_unit_test(integers_are_read_and_written_as_the_c_library_does),
          cmocka_unit_test(overflow_and_stray_bytes_are_refused),
          cmocka_unit_test(doubles_are_written_as_printf_does),
          cmocka_unit_test(people_get_three_or_four_digits_and_a_unit))
