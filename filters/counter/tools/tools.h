/*
 * The forms that benchmark tools write. Each is defined in the file that is named after its tool.
 */
#ifndef COUNTER_TOOLS_TOOLS_H
#define COUNTER_TOOLS_TOOLS_H

#include "filters/counter/formats/form.h"

extern const struct form CARGO_FORM, GBENCH_FORM, GNU_TIME_FORM, GO_FORM, HYPERFINE_FORM, JMH_FORM,
    NUMBERS_FORM, PYTEST_FORM;

/* These have no name, and reading one only says how to get the runs as JSON. */
extern const struct form GBENCH_CSV_FORM, HYPERFINE_CSV_FORM;

#endif
