/* One observation a line: [[thread] name] counter value. */
#ifndef COUNTER_FORMATS_LINES_FORM_H
#define COUNTER_FORMATS_LINES_FORM_H

#include "filters/counter/formats/form.h"

extern const struct form LINES_FORM;

/* Whether a padded line, with no trailing blanks, could be the first of this form. */
bool lines_form_is_observation(struct text line);

#endif
