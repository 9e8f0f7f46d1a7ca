/* The rows of perf stat, gathered into runs. A run gives one observation per key. */
#ifndef COUNTER_FORMATS_PERF_FORM_H
#define COUNTER_FORMATS_PERF_FORM_H

#include "filters/counter/formats/form.h"
#include "filters/counter/formats/perf_row.h"

/* Whether this is the line with which perf stat -o begins a run. */
static inline bool perf_form_marks_run(struct text line)
{
    return text_starts_with(line, TEXT("# started on"));
}

/* `run_marks` are such lines that have been taken from the input already. */
void perf_form_read(struct reading *reading, struct input *input, bool is_json,
                    const struct sightings *run_marks);

#endif
