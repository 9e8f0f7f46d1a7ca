/* A table with a column named value, or with the columns of --values. */
#ifndef COUNTER_FORMATS_TABLE_FORM_H
#define COUNTER_FORMATS_TABLE_FORM_H

#include "common/parse/table_reader.h"
#include "filters/counter/formats/form.h"

struct header_rule table_form_rule(const struct reading *reading);

/* Whether a padded line would be a good row under the header that `table` has adopted. */
bool table_form_fits(struct table_reader *table, const struct header_rule *rule, struct text line);

void table_form_read(struct reading *reading, struct input *input);

#endif
