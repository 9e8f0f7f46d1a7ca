/* One observation a line: [[thread] name] counter value. */
#ifndef COUNTER_FORMATS_LINES_FORM_H
#define COUNTER_FORMATS_LINES_FORM_H

#include "filters/counter/sums/merger.h"

/* Whether a padded line, with no trailing blanks, could be the first. */
bool lines_form_recognises(struct text line);

void lines_form_read(struct merger *merger, struct input *input);

#endif
