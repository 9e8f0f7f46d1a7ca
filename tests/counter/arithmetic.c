#include <math.h>

#include "filters/counter/sums/figures.h"
#include "tests/support/unit.h"

enum { ROUNDS = 20000 };

TEST(limbs_read_back_what_they_write)
{
    for (int round = 0; round < ROUNDS; round++) {
        mp_limb_t limbs[MOST_LIMBS] = {}, read[MOST_LIMBS];
        unsigned places = DECIMAL_PLACES * (unsigned)random_below(3);
        struct buffer out = {};

        for (size_t used = random_below(MOST_LIMBS + 1); used--;)
            limbs[used] = random_bits() >> random_below(64);
        if (random_below(2))
            mpn_neg(limbs, limbs, MOST_LIMBS);
        limbs_format(&out, limbs, MOST_LIMBS, places);
        assert_true(limbs_parse(buffer_text(&out), places, read, MOST_LIMBS));
        assert_memory_equal(read, limbs, sizeof limbs);
        buffer_release(&out);
    }
}

/* Where both operands are exact, the processor's own division is the nearest double. */
TEST(a_quotient_is_the_nearest_double)
{
    mpz_t numerator, denominator, scratch;

    mpz_inits(numerator, denominator, scratch, nullptr);
    for (int round = 0; round < ROUNDS; round++) {
        double a = ldexp((double)(int64_t)random_bits(), (int)random_below(200));
        double b = ldexp((double)(random_bits() >> random_below(64) | 1), (int)random_below(200));

        mpz_set_d(numerator, a);
        mpz_set_d(denominator, b);
        assert_true(nearest_quotient(numerator, denominator, scratch) == a / b);
    }
    mpz_clears(numerator, denominator, scratch, nullptr);
}

static scaled random_value(void)
{
    uint128 bits = (uint128)random_bits() << 64 | random_bits();
    scaled magnitude = (scaled)((bits >> random_below(128)) % (uint128)VALUE_LIMIT);

    return random_below(2) ? magnitude : -magnitude;
}

/* Values that all lie at min or max have the greatest sumsq, and equal ones the least too. */
TEST(figures_at_their_bounds_hold_and_one_unit_beyond_do_not)
{
    for (int round = 0; round < ROUNDS; round++) {
        struct figures figures = {};
        scaled a = random_value(), b = random_below(2) ? a : random_value();

        figures_add(&figures, a);
        figures_add(&figures, b);
        struct figures pair = figures;
        mpn_add_1(pair.total, pair.total, TOTAL_LIMBS, 1);
        assert_non_null(strstr(figures_contradiction(&pair), "total does not go"));
        mpn_sub_1(pair.total, pair.total, TOTAL_LIMBS, 2);
        assert_non_null(strstr(figures_contradiction(&pair), "total does not go"));

        for (size_t doublings = random_below(63); doublings--;) {
            struct figures copy = figures;
            figures_merge(&figures, &copy);
        }
        assert_null(figures_contradiction(&figures));
        mpn_add_1(figures.sumsq, figures.sumsq, SUMSQ_LIMBS, 1);
        assert_non_null(strstr(figures_contradiction(&figures), "too large"));
        mpn_sub_1(figures.sumsq, figures.sumsq, SUMSQ_LIMBS, 2);
        if (a == b)
            assert_non_null(strstr(figures_contradiction(&figures), "too small"));
    }
}

TEST(text_that_is_kept_as_written_is_what_its_value_formats_to)
{
    int kept = 0;

    for (int round = 0; round < 10 * ROUNDS; round++) {
        struct buffer text = {}, formatted = {};
        size_t length = 1 + random_below(36), point = random_below(24);

        for (size_t i = 0; i < length + SCAN_WIDTH; i++)
            buffer_add_byte(&text, (char)(i == point         ? '.'
                                          : random_below(40) ? "000123459"[random_below(9)]
                                                             : "-+e. "[random_below(5)]));
        text.length = length;
        struct text written = value_as_written(buffer_text(&text));
        if (written.length) {
            value_format(&formatted, value_of(buffer_text(&text), 0));
            assert_true(text_equals(written, buffer_text(&formatted)));
            kept++;
        }
        buffer_release(&text);
        buffer_release(&formatted);
    }
    assert_true(kept > ROUNDS);
}

RUN_TESTS(cmocka_unit_test(figures_at_their_bounds_hold_and_one_unit_beyond_do_not),
          cmocka_unit_test(text_that_is_kept_as_written_is_what_its_value_formats_to),
          cmocka_unit_test(limbs_read_back_what_they_write),
          cmocka_unit_test(a_quotient_is_the_nearest_double))
