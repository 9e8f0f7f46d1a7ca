/* The table that fold-top prints. */
#ifndef FOLD_TOP_FRAME_REPORT_H
#define FOLD_TOP_FRAME_REPORT_H

#include "filters/fold/top/frame_sums.h"

enum frame_order { ORDER_BY_SELF, ORDER_BY_TOTAL };

struct frame_report {
    int format; /* for table_start */
    int order;  /* an enum frame_order */
    bool has_row_limit;
    uint64_t row_limit;
};

void frame_report_print(const struct frame_report *report, const struct frame_sums *sums,
                        const struct comparison *comparison);

#endif
