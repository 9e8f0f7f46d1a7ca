/* Tables whose columns are numbers or labels, perhaps several one after another. */
#ifndef COUNTER_FORMATS_KEYED_TABLE_H
#define COUNTER_FORMATS_KEYED_TABLE_H

#include "common/parse/table_reader.h"
#include "filters/counter/formats/form.h"

/* The rule names the columns of numbers, and all others are labels. */
struct keyed_table {
    struct reading *reading;
    struct table_reader table;
    struct key_plan plan;
    struct header_rule rule;
    ARRAY(int) columns; /* of each of the rule's names */
};

/* How well an input's head fits a table with such a header. */
enum form_fit keyed_table_recognises(const struct reading *reading, struct head head,
                                     const struct header_rule *rule);

/* Takes the first header. Returns false if there is none. */
bool keyed_table_open(struct keyed_table *keyed, struct reading *reading, struct header_rule rule);

/* Makes padded text the header from now on, if it is one. */
bool keyed_table_adopt(struct keyed_table *keyed, struct text header);

/*
 * For the latest row of `table`, which cannot be used: it is a header, or a comment, or else it has
 * this problem. Returns whether it is a header.
 */
bool keyed_table_reject(struct keyed_table *keyed, const char *problem);

void keyed_table_release(struct keyed_table *keyed);

#endif
