/* Opens an operand of perf-fold: a perf.data, or the folder that perf record --threads writes. */
#ifndef FOLD_ADDRESSES_OPERAND_H
#define FOLD_ADDRESSES_OPERAND_H

#include <time.h>

#include "common/perf/data/recording.h"

struct operand {
    struct buffer path; /* of the file that has the header */
    struct input input;
    struct recording recording;
    struct timespec written_at; /* or 0, for a pipe */
};

/* Returns false, with nothing left open, if the operand is empty. Other data ends the run. */
bool operand_open(struct operand *operand, const char *name);

void operand_close(struct operand *operand);

#endif
