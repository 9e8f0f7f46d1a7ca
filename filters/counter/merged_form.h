/* counter-merge's own output, as its input. */
#ifndef COUNTER_MERGED_FORM_H
#define COUNTER_MERGED_FORM_H

#include "filters/counter/form.h"
#include "filters/counter/merged_reader.h"

void merged_form_read(struct reading *reading, struct input *input);

#endif
