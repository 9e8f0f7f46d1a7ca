/* Student's t: how many standard errors an interval reaches to either side. */
#ifndef COUNTER_STATS_STUDENT_H
#define COUNTER_STATS_STUDENT_H

#include "common/base/map.h"

struct student {
    double confidence, risk; /* they add up to 1, but either may be tiny */
    struct map known;        /* from degrees of freedom to their quantile */
    void *latest;            /* the value of `known` that was last asked for */
};

/*
 * For intervals that all hold together with this confidence, which is the fraction of a decimal
 * and is not 0. Each of them then takes an equal part of the risk.
 */
void student_init(struct student *student, uint64_t confidence, size_t interval_count);

/* The degrees need not be whole. At 0 degrees the quantile is NaN. */
double student_quantile(struct student *student, double degrees);

/*
 * The degrees of freedom for a difference of two means. They depend on the counts alone, as a few
 * runs tell little of their own spread, and many runs on one side do not make up for few on the
 * other.
 */
double student_degrees(uint64_t count, uint64_t other_count);

void student_release(struct student *student);

#endif
