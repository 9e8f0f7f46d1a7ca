/* Copies a dump to stdout, holding text back only while a method's match is undecided. */
#ifndef CFG_ANNOTATE_ANNOTATOR_H
#define CFG_ANNOTATE_ANNOTATOR_H

#include "common/io/spool.h"
#include "filters/cfg/annotate/marker.h"

/* It starts zeroed but for the first four. */
struct annotator {
    const struct profile *profile;
    struct matcher *matcher;
    struct marker *marker;
    bool trims; /* writes only isa: headers and matched methods, with only their disassembly */

    struct spool held;
    ARRAY(struct held_method *) methods; /* those in `held` that may match */
    struct arena arena;
    struct listing listing;
    struct buffer scratch;
};

/* Reads the whole dump, and frees what it used. */
void annotator_run(struct annotator *annotator, struct dump *dump);

#endif
