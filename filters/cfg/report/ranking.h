/* The weight of annotated methods, summed by one of their parts and printed heaviest first. */
#ifndef CFG_REPORT_RANKING_H
#define CFG_REPORT_RANKING_H

#include "common/base/map.h"
#include "filters/cfg/dump/listing.h"

enum ranking_view { BY_BLOCK, BY_METHOD, BY_LOOP, BY_OP, BY_INSN };
#define RANKING_VIEW_NAMES "block", "method", "loop", "op", "insn"

/* It starts zeroed but for `view`. */
struct ranking {
    int view;
    struct map rows, names;
    struct buffer key;
    uint128 total;
};

void ranking_add(struct ranking *ranking, struct text method, const struct listing *listing);

/* `format` is as for table_start. */
void ranking_print(const struct ranking *ranking, int format);

void ranking_release(struct ranking *ranking);

#endif
