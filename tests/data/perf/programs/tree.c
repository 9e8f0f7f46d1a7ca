/* Spends its time in main;bake;knead, main;bake;proof;knead and main;slice, as 3 to 2 to 1. */
#include "work.h"

CALLED void knead(long units) { churn(units); }
CALLED void proof(void) { knead(2); }
CALLED void slice(void) { churn(1); }

CALLED void bake(void)
{
    knead(3);
    proof();
}

int main(void)
{
    for (int loaf = 0; loaf < 12; loaf++) {
        bake();
        slice();
    }
}
