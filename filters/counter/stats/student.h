/* Student's t: how many standard errors an interval reaches to either side. */
#ifndef COUNTER_STATS_STUDENT_H
#define COUNTER_STATS_STUDENT_H

#include <stdint.h>

enum { STUDENT_FEW_DEGREES = 1000 };

struct student {
    double confidence, risk;           /* they add up to 1, but either may be tiny */
    double known[STUDENT_FEW_DEGREES]; /* by degrees of freedom; at 0, the normal quantile */
};

/* `confidence` is the fraction of a decimal, and is not 0. */
void student_init(struct student *student, uint64_t confidence);

/* NaN at 0 degrees. */
double student_quantile(struct student *student, uint64_t degrees);

#endif
