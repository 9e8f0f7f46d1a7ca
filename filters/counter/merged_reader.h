/* The rows of counter-merge's own TSV or CSV, which counter-merge(5) describes. */
#ifndef COUNTER_MERGED_READER_H
#define COUNTER_MERGED_READER_H

#include "filters/counter/figures.h"
#include "filters/counter/keyed_table.h"

extern const struct header_rule MERGED_HEADER;

struct merged_reader {
    struct keyed_table keyed;
    struct buffer key, problem;
    mpz_t left, right;
};

struct merged_row {
    struct text key; /* it lasts until the next row */
    struct figures figures;
};

/* Takes the header, or ends the run. */
void merged_reader_start(struct merged_reader *reader, struct input *input, struct labels *labels,
                         struct tally *tally);

/* Reads the next good row. Returns false at the end. */
bool merged_reader_next(struct merged_reader *reader, struct merged_row *row);

void merged_reader_release(struct merged_reader *reader);

#endif
