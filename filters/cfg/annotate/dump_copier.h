/* Copies a dump to stdout with annotations. Text waits only while a match is undecided. */
#ifndef CFG_ANNOTATE_DUMP_COPIER_H
#define CFG_ANNOTATE_DUMP_COPIER_H

#include "filters/cfg/annotate/annotation_writer.h"

/* With `trims`, only isa: headers and the disassembly of matched methods are written. */
void dump_copier_run(struct dump *dump, const struct profile *profile, struct matcher *matcher,
                     struct annotation_writer *writer, bool trims);

#endif
