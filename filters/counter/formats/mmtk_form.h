/* The blocks of statistics that MMTk prints amid a program's other output. Each is one run. */
#ifndef COUNTER_FORMATS_MMTK_FORM_H
#define COUNTER_FORMATS_MMTK_FORM_H

#include "filters/counter/formats/form.h"

/* `line` has no trailing blanks. */
bool mmtk_form_opens_block(struct text line);

/* An input with no block at all ends the run. */
void mmtk_form_read(struct reading *reading, struct input *input);

#endif
