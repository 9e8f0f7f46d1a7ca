/* Prints the times of a trace's names as a table, with the longest time first. */
#ifndef SPAN_TRACE_NAME_TABLE_H
#define SPAN_TRACE_NAME_TABLE_H

#include "filters/span/trace/name_times.h"

/* This sorts each name's lengths. */
void name_table_print(struct name_times *times, int format);

#endif
