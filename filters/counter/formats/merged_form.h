/* counter-merge's own output, as its input. */
#ifndef COUNTER_FORMATS_MERGED_FORM_H
#define COUNTER_FORMATS_MERGED_FORM_H

#include "filters/counter/formats/form.h"
#include "filters/counter/formats/merged_reader.h"

void merged_form_read(struct reading *reading, struct input *input);

#endif
