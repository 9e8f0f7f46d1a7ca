/* counter-merge's own TSV or CSV, which counter-merge(5) describes. */
#ifndef COUNTER_FORMATS_MERGED_FORM_H
#define COUNTER_FORMATS_MERGED_FORM_H

#include "filters/counter/formats/form.h"

extern const struct form MERGED_FORM;

#endif
