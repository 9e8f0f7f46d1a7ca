#include "filters/counter/sums/exact.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#include "common/base/memory.h"

static void *allocate(size_t size)
{
    return memory_resize(NULL, 1, size);
}

static void *reallocate(void *block, __attribute__((unused)) size_t old_size, size_t size)
{
    return memory_resize(block, 1, size);
}

void exact_use_our_allocator(void)
{
    mp_set_memory_functions(allocate, reallocate, NULL);
}

/* A quotient of 63 or 64 bits, made odd if anything was cut off, rounds as the true one does. */
double exact_quotient(mpz_srcptr numerator, mpz_srcptr denominator, mpz_ptr scratch)
{
    int shift = 63 + (int)mpz_sizeinbase(denominator, 2) - (int)mpz_sizeinbase(numerator, 2);
    int sign = mpz_sgn(numerator) * mpz_sgn(denominator);

    if (!sign)
        return 0;
    mpz_mul_2exp(scratch, numerator, (mp_bitcnt_t)MAX(shift, 0));
    bool inexact = !mpz_divisible_p(scratch, denominator);
    mpz_tdiv_q(scratch, scratch, denominator);
    if (shift < 0) {
        inexact |= !mpz_divisible_2exp_p(scratch, (mp_bitcnt_t)-shift);
        mpz_tdiv_q_2exp(scratch, scratch, (mp_bitcnt_t)-shift);
    }
    return sign * ldexp((double)(mpz_get_ui(scratch) | inexact), -shift);
}
