/* Sets aside the runs that an accident, such as a busy machine, made far slower or faster. */
#ifndef COUNTER_STATS_OUTLIERS_H
#define COUNTER_STATS_OUTLIERS_H

#include "filters/counter/stats/estimate.h"
#include "filters/counter/stats/runs.h"
#include "filters/counter/stats/student.h"

/* What is known of one side of a pair by itself. A base's side may be shared by many pairs. */
struct side {
    const struct runs *runs;
    struct estimate all;
    scaled median, reach; /* a run within `reach` of the median is usual on this side */
    size_t suspect_count; /* the first runs, which are far unless usual on the other side */
    struct figures usual; /* the sums of the other runs */
};

/* It reorders the runs, which must not be empty. */
void side_init(struct side *side, struct runs *runs, struct calculator *calculator);

/* The runs of a pair that count. */
struct kept_runs {
    struct estimate row, base;
    uint64_t outlier_count;
};

/* `student` is for a single interval. It tells whether the far runs are more than an accident. */
struct kept_runs outliers_set_aside(const struct side *row, const struct side *base,
                                    struct student *student, struct calculator *calculator);

#endif
