/* What a comparison finds for one pair, or for the geometric mean of several. */
#ifndef COUNTER_STATS_FINDING_H
#define COUNTER_STATS_FINDING_H

#include "filters/counter/stats/run_table.h"

/* In rising order of precedence. */
enum verdict { VERDICT_NONE, VERDICT_LOWER, VERDICT_HIGHER, VERDICT_UNSURE, VERDICT_FAILS };

/* A figure that is undefined is NaN. */
struct finding {
    uint64_t count; /* of the row's runs that count, or of the pairs in a geometric mean */
    uint64_t outlier_count;
    double ratio, low, high;
    double degrees;
    double log_variance; /* of the ratio's logarithm */
    double mildest;      /* the ratio of the row's best run to the base's worst, under a gate */
    enum verdict verdict;
    int worse; /* 1 if a rise fails the gate, -1 if a fall does, and 0 with no gate */

    /* Only a pair has these. */
    struct stats_row *base;
    uint64_t base_count;
    double mean, base_mean;
};

/* Findings in the order of their keys. For pairs, `rows` are those of the run table. */
struct findings {
    void **rows; /* values of a map, whose keys name the findings */
    struct finding *items;
    size_t count;
};

static inline const char *verdict_name(enum verdict verdict)
{
    return (const char *const[]){"", "lower", "higher", "unsure", "fails"}[verdict];
}

/* There is at least one finding. */
static inline bool findings_are_pairs(const struct findings *findings)
{
    return findings->items->base != nullptr;
}

static inline void findings_release(struct findings *findings)
{
    free(findings->rows);
    free(findings->items);
}

#endif
