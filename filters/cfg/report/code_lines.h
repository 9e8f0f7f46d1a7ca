/* A method's instructions in the order of their addresses, each with its block and operation. */
#ifndef CFG_REPORT_CODE_LINES_H
#define CFG_REPORT_CODE_LINES_H

#include "filters/cfg/dump/listing.h"

struct code_line {
    const struct instruction *instruction;
    const struct operation *operation;
    const struct block *block;
};

/* Returns a line for each of the listing's instructions. The caller frees them. */
struct code_line *code_lines_of(const struct listing *listing);

#endif
