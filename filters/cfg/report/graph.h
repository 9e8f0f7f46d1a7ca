/* Methods as a graph in Graphviz's dot language. */
#ifndef CFG_REPORT_GRAPH_H
#define CFG_REPORT_GRAPH_H

#include "filters/cfg/dump/listing.h"

/* A graph starts zeroed. */
struct graph {
    bool is_brief; /* set it to leave out the code */
    size_t method_count;
    struct buffer body, printable;
};

void graph_add_method(struct graph *graph, struct text name, struct text event,
                      const struct listing *listing);

/* Forgets the methods so far. */
void graph_clear(struct graph *graph);

/* Prints and frees. */
void graph_finish(struct graph *graph);

#endif
