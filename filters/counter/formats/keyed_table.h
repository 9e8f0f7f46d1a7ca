/* Tables whose columns are numbers or labels, perhaps several one after another. */
#ifndef COUNTER_FORMATS_KEYED_TABLE_H
#define COUNTER_FORMATS_KEYED_TABLE_H

#include "common/io/bad_records.h"
#include "common/parse/table_reader.h"
#include "filters/counter/keys/key_plan.h"

/*
 * The rule names the columns of numbers, and all others are labels. It starts zeroed but for
 * table.input, the fields that a key_plan needs, and the three after that.
 */
struct keyed_table {
    struct table_reader table;
    struct key_plan plan;
    struct bad_records *bad_records;
    struct header_rule rule;
    bool names_counter; /* the caller puts a counter's name in the cell after the last */

    ARRAY(int) columns; /* of each of the rule's names */
};

/* Takes the first header. Returns false if there is none. */
bool keyed_table_start(struct keyed_table *keyed);

/* Reads the next row that has a cell for each column. Returns false at the end. */
bool keyed_table_next(struct keyed_table *keyed);

/* For a row that cannot be used: it is a comment, or a new header, or else it has this problem. */
void keyed_table_reject(struct keyed_table *keyed, const char *problem);

void keyed_table_release(struct keyed_table *keyed);

#endif
