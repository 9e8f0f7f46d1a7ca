/* The columns of a table, and how people are shown each kind. */
#ifndef COMMON_REPORT_COLUMN_H
#define COMMON_REPORT_COLUMN_H

#include "common/base/buffer.h"

/* The formats for programs ignore the kind, and print each cell as it is given. */
enum column_kind {
    COLUMN_NAME,         /* text that tells the rows apart: every part of a wide table shows it */
    COLUMN_TEXT,         /* other text */
    COLUMN_NUMBER,       /* as it is given: ids, line numbers */
    COLUMN_AMOUNT,       /* 12.3 M */
    COLUMN_MEASURE,      /* an amount in the row's unit; see table_set_unit */
    COLUMN_NANOSECONDS,  /* 1.50 ms */
    COLUMN_MILLISECONDS, /* the same, from milliseconds */
    COLUMN_BYTES,        /* 1.50 MiB */
    COLUMN_SHARE,        /* 12.5% and a bar */
    COLUMN_RATIO,        /* 1.05 as +5.0% */
};

enum table_tone { TONE_NONE, TONE_GOOD, TONE_BAD, TONE_NOTABLE };

struct table_column {
    struct text name;
    enum column_kind kind;
    struct buffer lead; /* what goes before each of its cells in a streamed format */
};

#endif
