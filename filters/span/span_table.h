/* The groups as a table, the longest wall time first. */
#ifndef SPAN_SPAN_TABLE_H
#define SPAN_SPAN_TABLE_H

#include "filters/span/groups.h"

/* `counter_names` is NULL, or has a name for each counter, with commas between. */
void span_table_print(struct groups *groups, const char *counter_names, int format);

#endif
