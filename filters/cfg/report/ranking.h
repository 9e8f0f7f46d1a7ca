/* The weight of annotated methods, summed by one of their parts and printed heaviest first. */
#ifndef CFG_REPORT_RANKING_H
#define CFG_REPORT_RANKING_H

#include "common/base/map.h"
#include "filters/cfg/dump/listing.h"

enum ranking_view { BY_BLOCK, BY_METHOD, BY_LOOP, BY_OP, BY_INSN };
#define RANKING_VIEW_NAMES "block", "method", "loop", "op", "insn"

struct ranking {
    int view;
    struct map rows, names;
    struct buffer key;
    uint128 total;
};

static inline struct ranking ranking_new(int view)
{
    return (struct ranking){.view = view};
}

void ranking_add(struct ranking *ranking, struct text method, const struct listing *listing);

/* Prints and frees the ranking. `format` is as for table_start. */
void ranking_finish(struct ranking *ranking, int format);

#endif
