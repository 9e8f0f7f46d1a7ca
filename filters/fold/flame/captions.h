/* The words around a flame graph, which are the same in each of its forms. */
#ifndef FOLD_FLAME_CAPTIONS_H
#define FOLD_FLAME_CAPTIONS_H

#include "filters/fold/flame/graph.h"

/* Appends a weight with the profile's unit. */
void captions_add_weight(struct buffer *out, const struct flame_graph *graph, double weight);

/* Appends a frame's share as a percentage, or its change if there is a base. */
void captions_add_share(struct buffer *out, const struct flame_graph *graph,
                        const struct flame_frame *frame, unsigned places);

/* Appends a few sentences: the total, what a change means, and what was left out. */
void captions_add_summary(struct buffer *out, const struct flame_graph *graph);

/* Fills `paints` with those that a legend should explain, and returns how many they are. */
size_t captions_list_legend(const struct flame_graph *graph, enum paint paints[PAINT_COUNT]);

#endif
