/* A table with a column named value, or with the columns of --values. */
#ifndef COUNTER_FORMATS_TABLE_FORM_H
#define COUNTER_FORMATS_TABLE_FORM_H

#include "filters/counter/formats/form.h"

extern const struct form TABLE_FORM;

#endif
