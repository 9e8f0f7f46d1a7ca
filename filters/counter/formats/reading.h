/* What the readers of all input forms share, from the first input to the last. */
#ifndef COUNTER_FORMATS_READING_H
#define COUNTER_FORMATS_READING_H

#include "common/io/bad_records.h"
#include "filters/counter/sums/run_totals.h"

/* Something that may happen many times, and is told once at the end. */
struct notice {
    const char *warning; /* or null */
    const char *error;   /* told instead if no record was good; or null */
};

struct reading {
    struct labels *labels;
    struct input *input;
    const struct form *const *guessed_from; /* the forms, unless one was chosen for this input */
    struct bad_records bad_records;
    struct observer *observer;
    struct run_totals run; /* feeds `observer`, for a reader that has only parts of observations */

    const char *const *value_columns; /* --values in lower case, ending in null; or null */
    bool takes_totals;

    struct map notices;
};

void reading_init(struct reading *reading, struct labels *labels, struct observer *observer,
                  bool skip_bad);

/* Where observations go in a form that marks no runs: with --totals they are parts of one. */
static inline struct observer *reading_unmarked_observer(struct reading *reading)
{
    return reading->takes_totals ? &reading->run.parts : reading->observer;
}

/* Records that `notice`, a constant, applies to a line of the current input. */
void reading_note(struct reading *reading, const struct notice *notice, uint64_t line);

/* Call it after the last input. It prints the warnings, or dies if no record was good. */
void reading_finish(struct reading *reading);

#endif
