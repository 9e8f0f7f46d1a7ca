/*
 * A comparison as people read it, in a table or a plot. Labels that all rows share move to a
 * heading, and the geometric means of the pairs follow as rows of their own.
 */
#ifndef COUNTER_STATS_REPORT_DIGEST_H
#define COUNTER_STATS_REPORT_DIGEST_H

#include "filters/counter/stats/geomean.h"

struct digest_row {
    struct text key;     /* with all labels */
    struct text own_key; /* without those of the heading */
    const struct finding *finding;
    enum table_tone tone;
};

struct digest {
    ARRAY(struct digest_row) rows;
    size_t first_mean;      /* the index of the first closing geomean, or else the row count */
    struct buffer heading;  /* "config=new counter=time against config=old" */
    struct buffer footnote; /* the confidence, the gate's limit and the outliers */
    uint64_t outlier_count;
    bool has_unequal_counts; /* of some row and its base */
    struct geomeans means;
    struct arena keys;
};

/* The findings are one or more pairs, or geometric means. */
void digest_init(struct digest *digest, const struct comparison *comparison,
                 const struct run_table *all, const struct findings *findings);

/* A verdict as people see it, or null for none. */
const char *digest_remark(const struct finding *finding);

void digest_release(struct digest *digest);

#endif
