/* A table in which each row has a share, a weight and some of the fields that locate code. */
#ifndef CFG_REPORT_WEIGHT_TABLE_H
#define CFG_REPORT_WEIGHT_TABLE_H

#include "common/report/table.h"
#include "filters/cfg/report/weighed_event.h"

/* In the order of the columns. */
enum code_field { OFFSET, BLOCK, LOOP, OP, INSTRUCTION, METHOD, CODE_FIELD_COUNT };

/* A key tells the rows apart. A detail only says more, and a narrow window may leave it out. */
enum field_role { UNUSED, KEY, DETAIL };

struct weight_table {
    struct table table; /* table_finish ends the weight table */
    const struct weighed_event *event;
    const enum field_role *roles; /* by field */
};

/* `format` is as for table_start. */
struct weight_table weight_table_start(int format, const struct weighed_event *event,
                                       const enum field_role *roles);

void weight_table_add_row(struct weight_table *table, uint128 weight, const struct text *fields);

#endif
