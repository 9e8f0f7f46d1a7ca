#include <gmp.h>

#include "common/number/decimal.h"
#include "tests/support/unit.h"

enum { ROUNDS = 20000 };

/* A spelling, and what it means: digits * 10^exponent. */
struct number {
    struct buffer text;
    mpz_t digits;
    long exponent;
};

static size_t add_random_digits(struct number *number, size_t count)
{
    /* Runs of zeros, fives and nines make ties and carries. */
    const char *choices = (const char *[]){"0123456789", "0005", "9"}[random_below(3)];

    for (size_t i = 0; i < count; i++) {
        char digit = choices[random_below(strlen(choices))];
        buffer_add_byte(&number->text, digit);
        mpz_mul_ui(number->digits, number->digits, 10);
        mpz_add_ui(number->digits, number->digits, (unsigned)(digit - '0'));
    }
    return count;
}

static void choose_number(struct number *number)
{
    const char *sign = (const char *[]){"", "", "-", "+"}[random_below(4)];

    buffer_set(&number->text, text_from(sign));
    mpz_set_ui(number->digits, 0);
    number->exponent = 0;
    bool needs_digit = !add_random_digits(number, random_below(22));
    if (needs_digit || random_below(2)) {
        buffer_add_byte(&number->text, '.');
        number->exponent = -(long)add_random_digits(number, needs_digit + random_below(22));
    }
    if (!random_below(4)) {
        long written = (long)random_below(51) - 25;
        buffer_printf(&number->text, random_below(2) ? "e%ld" : "E%+03ld", written);
        number->exponent += written;
    }
    if (*sign == '-')
        mpz_neg(number->digits, number->digits);
}

/* Multiplies by 10^exponent, and rounds half to even. */
static void shift(mpz_ptr value, long exponent)
{
    mpz_t power, rest;

    mpz_inits(power, rest, nullptr);
    mpz_ui_pow_ui(power, 10, labs(exponent));
    if (exponent >= 0) {
        mpz_mul(value, value, power);
    } else {
        mpz_fdiv_qr(value, rest, value, power);
        mpz_mul_ui(rest, rest, 2);
        int order = mpz_cmp(rest, power);
        mpz_add_ui(value, value, order > 0 || (order == 0 && mpz_odd_p(value)));
    }
    mpz_clears(power, rest, nullptr);
}

static void set_wide(mpz_ptr out, int128 value)
{
    mpz_set_si(out, (long)(value >> 64));
    mpz_mul_2exp(out, out, 64);
    mpz_add_ui(out, out, (uint64_t)value);
}

static void assert_units(struct decimal value, mpz_srcptr expected)
{
    mpz_t units;

    mpz_init(units);
    set_wide(units, value.whole);
    mpz_mul_ui(units, units, DECIMAL_ONE);
    mpz_add_ui(units, units, value.fraction);
    assert_true(value.fraction < DECIMAL_ONE);
    assert_int_equal(mpz_cmp(units, expected), 0);
    mpz_clear(units);
}

static void check_conversions(struct decimal value, mpz_srcptr units)
{
    struct buffer out = {};
    struct decimal again;
    unsigned places = (unsigned)random_below(DECIMAL_PLACES + 1);
    mpz_t expected, actual;

    decimal_format(&out, value);
    assert_true(decimal_parse(buffer_text(&out), &again));
    assert_units(again, units);
    assert_true(decimal_to_double(value) == strtod(buffer_string(&out), nullptr));
    buffer_release(&out);

    mpz_init_set(expected, units);
    shift(expected, (long)places - DECIMAL_PLACES);
    mpz_init(actual);
    set_wide(actual, decimal_scale(value, places));
    assert_int_equal(mpz_cmp(actual, expected), 0);
    mpz_clears(expected, actual, nullptr);
}

TEST(decimals_agree_with_exact_arithmetic)
{
    struct number number = {};
    struct decimal value, last = {}, sum = {};
    mpz_t limit, last_units, sum_units;

    mpz_inits(number.digits, limit, last_units, sum_units, nullptr);
    set_wide(limit, (int128)DECIMAL_ONE << 64);
    for (int round = 0; round < ROUNDS; round++) {
        choose_number(&number);
        mpz_ptr units = number.digits;
        int places = random_below(2) ? 0 : (int)random_below(31) - 3;
        assert_int_equal(decimal_last_place(buffer_text(&number.text)), number.exponent);
        shift(units, number.exponent + places + DECIMAL_PLACES);
        bool fits = mpz_cmpabs(units, limit) < 0;
        assert_int_equal(decimal_parse_shifted(buffer_text(&number.text), places, &value), fits);
        if (!fits)
            continue;
        assert_units(value, units);
        check_conversions(value, units);
        assert_int_equal(decimal_is_zero(value), mpz_sgn(units) == 0);
        assert_int_equal(decimal_compare(value, last), ORDER_OF(mpz_cmp(units, last_units), 0));
        decimal_add(&sum, value);
        mpz_add(sum_units, sum_units, units);
        assert_units(sum, sum_units);
        last = value;
        mpz_set(last_units, units);
    }
    mpz_clears(number.digits, limit, last_units, sum_units, nullptr);
    buffer_release(&number.text);
}

TEST(decimals_are_written_plainly)
{
    static const char *const cases[][2] = {
        {"-0.0", "0"},
        {"+.50", "0.5"},
        {"-12e2", "-1200"},
        {"25e-19", "0.000000000000000002"},
        {"18446744073709551615.9999999999999999994", "18446744073709551615.999999999999999999"},
        {"7e-99999999999999999999999", "0"},
        {"0e9999999999999", "0"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buffer out = {};
        struct decimal value;
        assert_true(decimal_parse(text_from(cases[i][0]), &value));
        decimal_format(&out, value);
        assert_buffer(&out, cases[i][1]);
    }
}

TEST(a_refusal_names_its_cause)
{
    static const struct {
        const char *cause, *texts[14];
    } cases[] = {
        {"is not a number",
         {"", ".", "-", "1e", "e1", "--1", " 1", "0x10", "12ms", "1.2.3", "1,", "2027 01", "1,5x"}},
        {"is too large", {"18446744073709551615.9999999999999999995", "1e99999999999999999999999"}},
        {"has a decimal comma", {"1,5", "-1234,56"}},
        {"has a thousands separator or a decimal comma", {"1,234"}},
        {"has thousands separators",
         {"1,234.5", "1.234,5", "1.234.567", "1 234", "1'234", "12,34,567", "1\u202f234"}},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (const char *const *text = cases[i].texts; *text; text++) {
            assert_false(decimal_parse(text_from(*text), &(struct decimal){}));
            assert_memory_equal(decimal_explain(text_from(*text)), cases[i].cause,
                                strlen(cases[i].cause));
        }
    }
}

TEST(digits_are_read_up_to_the_end_of_the_text_or_the_safe_number)
{
    for (size_t length = 0; length <= 24; length++) {
        for (size_t digits = 0; digits <= 24; digits++) {
            char padded[24 + SCAN_PADDING] = {};
            size_t count = MIN(MIN(length, digits), NUMBER_SAFE_DIGITS);
            uint64_t value;

            memset(padded, '9', digits);
            assert_int_equal(decimal_read_digits((struct text){padded, length}, &value), count);
            assert_int_equal(value, POWERS_OF_TEN[count] - 1);
        }
    }
}

RUN_TESTS(cmocka_unit_test(decimals_agree_with_exact_arithmetic),
          cmocka_unit_test(decimals_are_written_plainly),
          cmocka_unit_test(a_refusal_names_its_cause),
          cmocka_unit_test(digits_are_read_up_to_the_end_of_the_text_or_the_safe_number))
