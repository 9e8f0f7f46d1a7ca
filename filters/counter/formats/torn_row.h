/* Merged rows that a killed writer left unfinished, and to which cat may have fused a header. */
#ifndef COUNTER_FORMATS_TORN_ROW_H
#define COUNTER_FORMATS_TORN_ROW_H

#include "filters/counter/formats/keyed_table.h"

#define TORN_ROW_PROBLEM                                                                           \
    "the row is torn, as by a writer that was killed; remove it, or use --skip-bad"

/* Whether a line ends in the names of the figures, just as counter-merge writes them. */
bool torn_row_ends_in_header(struct text line);

/*
 * keyed_table_reject for a merged row. It names a torn one, and adopts a header that is fused to
 * it.
 */
void torn_row_reject(struct keyed_table *keyed, const char *problem);

#endif
