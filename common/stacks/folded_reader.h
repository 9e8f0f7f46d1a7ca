/* Reads the lines of folded stacks, "root;...;leaf WEIGHT", from a filter's operands. */
#ifndef COMMON_STACKS_FOLDED_READER_H
#define COMMON_STACKS_FOLDED_READER_H

#include "common/io/bad_records.h"
#include "common/number/decimal.h"

/* Takes the next stack off `input`. It is padded (scan.h). Returns false at the end. */
bool folded_reader_next(struct input *input, struct bad_records *bad_records, struct text *stack,
                        struct decimal *weight);

#endif
