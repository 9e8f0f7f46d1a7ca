/* The forms that counter-merge reads. Each has a module, which feeds one input to the merger. */
#ifndef COUNTER_FORMATS_FORM_H
#define COUNTER_FORMATS_FORM_H

#include "filters/counter/sums/merger.h"

enum form {
    FORM_UNCHOSEN = -1,
    FORM_LINES,
    FORM_TABLE,
    FORM_MERGED,
    FORM_PERF,
    FORM_PERF_JSON,
    FORM_MMTK
};

extern const char *const FORM_NAMES[];

/* How often something has happened that is told once, at the end, and where it did first. */
struct sightings {
    uint64_t count;
    const char *file;
    uint64_t line;
};

static inline void sightings_add(struct sightings *sightings, const struct input *input,
                                 uint64_t line)
{
    if (!sightings->count)
        *sightings = (struct sightings){.file = input->name, .line = line};
    sightings->count++;
}

/* What the forms share. It starts zeroed but for the first three fields, and serves all inputs. */
struct reading {
    struct merger *merger;
    const char *const *value_columns; /* --values in lower case, ending in NULL; or NULL */
    bool takes_totals;

    struct sightings estimates, empty_runs, unmarked_rows, metric_rows, broken_blocks;
};

/* Reads a whole input, in the form that its first lines show if none is chosen. */
void form_read(struct reading *reading, struct input *input, enum form form);

/* Call it after the last input. Gives the warnings, or dies if no record was good. */
void form_finish(struct reading *reading);

#endif
