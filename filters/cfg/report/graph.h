/* Methods as a graph in Graphviz's dot language: blocks, boxes for loops, and slow paths. */
#ifndef CFG_REPORT_GRAPH_H
#define CFG_REPORT_GRAPH_H

#include "filters/cfg/report/annotated_reader.h"

/* Reads the whole dump and prints the chosen methods. A brief graph has operations but no code. */
void graph_print(struct annotated_reader *reader, bool is_brief);

#endif
