/* The rows of perf stat -x or -j, gathered into runs. A run gives one observation per key. */
#ifndef COUNTER_FORMATS_PERF_FORM_H
#define COUNTER_FORMATS_PERF_FORM_H

#include "filters/counter/formats/form.h"

extern const struct form PERF_FORM, PERF_JSON_FORM;

#endif
