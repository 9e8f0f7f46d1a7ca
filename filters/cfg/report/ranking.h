/* The weight of annotated methods, summed by one of their parts and printed heaviest first. */
#ifndef CFG_REPORT_RANKING_H
#define CFG_REPORT_RANKING_H

#include "filters/cfg/report/annotated_reader.h"

enum ranking_view { BY_BLOCK, BY_METHOD, BY_LOOP, BY_OP, BY_INSN };
#define RANKING_VIEW_NAMES "block", "method", "loop", "op", "insn"

/* Reads the whole dump and prints its table. `format` is as for table_start. */
void ranking_print(struct annotated_reader *reader, enum ranking_view view, int format);

#endif
