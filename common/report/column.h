/* The columns of a table, and how people are shown each kind. */
#ifndef COMMON_REPORT_COLUMN_H
#define COMMON_REPORT_COLUMN_H

/* The formats for programs ignore the kind, and print each cell as it is given. */
enum column_kind {
    COLUMN_NAME,         /* text that tells the rows apart: every part of a wide table shows it */
    COLUMN_TEXT,         /* other text */
    COLUMN_DETAIL,       /* text that a narrow window leaves out, starting from the right */
    COLUMN_NUMBER,       /* as it is given: ids, line numbers */
    COLUMN_AMOUNT,       /* 12.3 M */
    COLUMN_MEASURE,      /* an amount in the row's unit; see table_set_unit */
    COLUMN_NANOSECONDS,  /* 1.50 ms */
    COLUMN_MILLISECONDS, /* the same, from milliseconds */
    COLUMN_BYTES,        /* 1.50 MiB */
    COLUMN_SHARE,        /* 12.5% and a bar */
    COLUMN_PERCENT,      /* 12.5% with no bar */
    COLUMN_CHANGE,       /* 0.05 as +5.0% */
    COLUMN_RATIO,        /* 1.05 as +5.0% */
};

static inline bool column_is_text(enum column_kind kind)
{
    return kind <= COLUMN_DETAIL;
}

enum table_tone { TONE_NONE, TONE_GOOD, TONE_BAD, TONE_NOTABLE };

#endif
