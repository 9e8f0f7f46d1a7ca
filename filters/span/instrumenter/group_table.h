/* Prints the groups as a table, with the longest wall time first. */
#ifndef SPAN_INSTRUMENTER_GROUP_TABLE_H
#define SPAN_INSTRUMENTER_GROUP_TABLE_H

#include "filters/span/instrumenter/span_groups.h"

/* `counter_names` is null, or has a name for each counter, with commas between. */
void group_table_print(const struct span_groups *groups, const char *counter_names, int format);

#endif
