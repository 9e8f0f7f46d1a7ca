/* GMP's integers, for what is computed from the sums. */
#ifndef COUNTER_SUMS_EXACT_H
#define COUNTER_SUMS_EXACT_H

#include <gmp.h>

/* Call it first: left alone, GMP aborts when memory runs out. */
void exact_use_our_allocator(void);

/* The double nearest to numerator / denominator, which is not 0. `scratch` is neither of them. */
double exact_quotient(mpz_srcptr numerator, mpz_srcptr denominator, mpz_ptr scratch);

#endif
