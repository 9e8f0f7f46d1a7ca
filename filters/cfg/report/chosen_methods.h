/* The methods that are shown in full. They wait for the end of the dump, which gives the total. */
#ifndef CFG_REPORT_CHOSEN_METHODS_H
#define CFG_REPORT_CHOSEN_METHODS_H

#include "common/io/spool.h"
#include "filters/cfg/report/annotated_reader.h"

struct chosen_method {
    struct extent name, pass;
};

struct chosen_methods {
    struct spool texts;
    ARRAY(struct chosen_method) methods;
    size_t next;
    struct buffer name_scratch, pass_scratch;
};

/* Reads the whole dump, and keeps each method that has the wanted part, or else the hottest. */
struct chosen_methods chosen_methods_read(struct annotated_reader *reader);

/* Makes the next of them the reader's latest. Returns false at the end, having freed them. */
bool chosen_methods_next(struct chosen_methods *chosen, struct annotated_reader *reader);

#endif
