/* One record of TSV or CSV, split into cells. table_reader.h builds tables from these. */
#ifndef COMMON_CELLS_H
#define COMMON_CELLS_H

#include "common/buffer.h"
#include "common/memory.h"

struct dialect {
    char separator; /* TAB, comma, semicolon, or a space for runs of blanks */
    bool quotes;    /* a cell may stand in double quotes */
    bool trims;     /* blanks around a cell are not part of it */
};

/* It starts zeroed. The cells are padded (scan.h), and lie in the record or in `decoded`. */
struct cells {
    ARRAY(struct text) list;
    struct buffer decoded;
};

enum cells_result {
    CELLS_SPLIT,
    CELLS_QUOTE_OPEN, /* the record may go on in the next line */
    CELLS_QUOTE_STRAY,
};

/*
 * Splits padded text. With TABs, \t \n \r and \\ are decoded, and a cell that is not properly
 * quoted is plain text.
 */
enum cells_result cells_split(struct cells *cells, struct text record, struct dialect dialect);

void cells_release(struct cells *cells);

#endif
