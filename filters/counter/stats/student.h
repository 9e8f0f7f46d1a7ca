/* Student's t: how many standard errors an interval reaches to either side. */
#ifndef COUNTER_STATS_STUDENT_H
#define COUNTER_STATS_STUDENT_H

#include <stdint.h>

enum { STUDENT_FEW_DEGREES = 1000 };

/* It starts zeroed but for the first two fields, which are above 0 and add up to 1. */
struct student {
    double confidence, risk;           /* both, since either may be too near 1 to tell the other */
    double known[STUDENT_FEW_DEGREES]; /* by degrees of freedom; at 0, the normal quantile */
};

/* NaN at 0 degrees. */
double student_quantile(struct student *student, uint64_t degrees);

#endif
