/* The table that fold-opmap prints. */
#ifndef FOLD_OPERATORS_OPERATOR_REPORT_H
#define FOLD_OPERATORS_OPERATOR_REPORT_H

#include "filters/fold/operators/hydro_log.h"
#include "filters/fold/operators/operators.h"

#define UNATTRIBUTED TEXT("[unattributed]")

enum grouping { BY_OPERATOR, BY_ID, BY_NAME };

struct operator_report {
    int format; /* for table_start */
    enum grouping by;
    const struct hydro_log *log; /* or null */
    const struct comparison *comparison;
};

/* `nobody` holds the stacks that have no owner. */
void operator_report_print(const struct operator_report *report, const struct operators *operators,
                           const struct stream_operator *nobody);

#endif
