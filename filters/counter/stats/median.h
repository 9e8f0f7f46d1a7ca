/* The median of values, in time that follows their number. */
#ifndef COUNTER_STATS_MEDIAN_H
#define COUNTER_STATS_MEDIAN_H

#include "filters/counter/sums/value.h"

/* Twice the median, which unlike the median itself is exact. It reorders the one or more values. */
scaled median_doubled(scaled *values, size_t count);

#endif
