#include <math.h>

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

RUN_TESTS(cmocka_unit_test(limbs_read_back_what_they_write),
          cmocka_unit_test(a_quotient_is_the_nearest_double))
