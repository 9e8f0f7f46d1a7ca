/* The rows of counter-merge's own TSV or CSV, which counter-merge(5) describes. */
#ifndef COUNTER_FORMATS_MERGED_READER_H
#define COUNTER_FORMATS_MERGED_READER_H

#include "filters/counter/formats/keyed_table.h"
#include "filters/counter/sums/figures.h"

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
                         struct bad_records *bad_records);

/* Reads the next good row. Returns false at the end. */
bool merged_reader_next(struct merged_reader *reader, struct merged_row *row);

void merged_reader_release(struct merged_reader *reader);

#endif
