/* Each row against its base: the ratio of the means, Fieller's interval for it, and the gate. */
#ifndef COUNTER_STATS_COMPARISON_H
#define COUNTER_STATS_COMPARISON_H

#include "filters/counter/stats/run_table.h"

struct gate {
    int direction;    /* 1 if a rise fails, -1 if a fall does, 0 if there is no gate */
    scaled percent;   /* not negative */
    const char *text; /* as typed */
};

/* Prints the table, closes the output and names the rows that fail. Returns whether none does. */
bool comparison_report(struct run_table *all, struct student *student, int format,
                       struct text base_value, const struct gate *gate);

#endif
