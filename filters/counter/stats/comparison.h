/* Each row against its base: the ratio of the means, Fieller's interval for it, and a verdict. */
#ifndef COUNTER_STATS_COMPARISON_H
#define COUNTER_STATS_COMPARISON_H

#include "filters/counter/stats/finding.h"

enum gate_kind { GATE_NONE, GATE_ABOVE, GATE_BELOW, GATE_WORSE };

/* What the user asks of a comparison. */
struct comparison {
    struct text base_value;
    uint64_t confidence; /* the fraction of a decimal */
    enum gate_kind gate;
    scaled percent;           /* the gate's limit, which is not negative */
    const char *percent_text; /* as typed */
    bool takes_geomeans;      /* they are printed and gated in place of the pairs */
};

/* Fills in the findings of pairs, of which only `base` is set. */
void comparison_judge(const struct comparison *comparison, const struct run_table *all,
                      struct findings *pairs);

/* The ratio past which a finding fails the gate, or 1 if there is no gate. */
double comparison_limit(const struct comparison *comparison, const struct finding *finding);

/*
 * `change` is how far the row lies above its base, and `excess` how far on the bad side of the
 * limit. Each comes with the margin that it must pass to be sure, which is NaN with too few runs.
 */
enum verdict comparison_verdict(double change, double change_margin, double excess,
                                double excess_margin);

#endif
