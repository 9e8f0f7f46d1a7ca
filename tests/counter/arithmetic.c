#include <math.h>

#include "filters/counter/stats/student.h"
#include "filters/counter/sums/limbs.h"
#include "filters/counter/sums/value.h"
#include "tests/support/unit.h"

enum { ROUNDS = 20000 };

TEST(limbs_read_back_what_they_write)
{
    for (int round = 0; round < ROUNDS; round++) {
        mp_limb_t limbs[MOST_LIMBS] = {0}, read[MOST_LIMBS];
        unsigned places = DECIMAL_PLACES * (unsigned)random_below(3);
        struct buffer out = {0};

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

    mpz_inits(numerator, denominator, scratch, NULL);
    for (int round = 0; round < ROUNDS; round++) {
        double a = ldexp((double)(int64_t)random_bits(), (int)random_below(200));
        double b = ldexp((double)(random_bits() >> random_below(64) | 1), (int)random_below(200));

        mpz_set_d(numerator, a);
        mpz_set_d(denominator, b);
        assert_true(nearest_quotient(numerator, denominator, scratch) == a / b);
    }
    mpz_clears(numerator, denominator, scratch, NULL);
}

static void assert_near(double actual, double expected)
{
    assert_true(fabs(actual / expected - 1) < 1e-9);
}

TEST(student_quantiles_match_closed_forms_even_in_the_far_tails)
{
    const double risks[] = {1e-18, 1e-6, 0.05, 0.5, 0.9, 1 - 0x1p-40};

    for (size_t i = 0; i < COUNT_OF(risks); i++) {
        double risk = risks[i], confidence = 1 - risk;
        struct student student = {confidence, risk};

        assert_true(isnan(student_quantile(&student, 0)));
        assert_near(student_quantile(&student, 1), sin(confidence * M_PI_2) / sin(risk * M_PI_2));
        assert_near(student_quantile(&student, 2), confidence * sqrt(2 / (risk * (2 - risk))));
        assert_near(erfc(student_quantile(&student, UINT64_MAX) * M_SQRT1_2), risk);
    }
}

RUN_TESTS(cmocka_unit_test(limbs_read_back_what_they_write),
          cmocka_unit_test(a_quotient_is_the_nearest_double),
          cmocka_unit_test(student_quantiles_match_closed_forms_even_in_the_far_tails))
