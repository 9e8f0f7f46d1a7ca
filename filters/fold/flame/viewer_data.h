/* A flame graph as the JSON that viewer.js reads. */
#ifndef FOLD_FLAME_VIEWER_DATA_H
#define FOLD_FLAME_VIEWER_DATA_H

#include "filters/fold/flame/graph.h"

/* Appends the JSON as the content of an element of SVG. */
void viewer_data_add(struct buffer *out, const struct flame_graph *graph);

#endif
