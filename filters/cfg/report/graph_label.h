/* The labels of a method's graph, written to stdout in the markup of Graphviz. */
#ifndef CFG_REPORT_GRAPH_LABEL_H
#define CFG_REPORT_GRAPH_LABEL_H

#include "filters/cfg/dump/loops.h"
#include "filters/cfg/report/annotated_reader.h"

/* Each writes a whole attribute, label=<...>, about the reader's latest method. */
void graph_label_method(const struct annotated_reader *reader);
void graph_label_loop(const struct listing *listing, const struct loop *loop);
void graph_label_block(const struct listing *listing, const struct block *block, bool is_brief);
void graph_label_slow_path(const struct listing *listing, const struct operation *path,
                           bool is_brief);

#endif
