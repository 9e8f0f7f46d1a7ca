/* The output of perf stat: with -x, with -j, and its default report. */
#ifndef COUNTER_PERF_STAT_PERF_FORM_H
#define COUNTER_PERF_STAT_PERF_FORM_H

#include "filters/counter/formats/form.h"

extern const struct form PERF_FORM, PERF_JSON_FORM, PERF_TEXT_FORM;

#endif
