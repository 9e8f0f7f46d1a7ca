/* A flame graph in plain SVG, which is whole with no script. */
#ifndef FOLD_FLAME_STILL_PICTURE_H
#define FOLD_FLAME_STILL_PICTURE_H

#include "filters/fold/flame/graph.h"

/* In pixels. The viewer's script draws to the same measures. */
constexpr int FLAME_ROW_HEIGHT = 17;
#define FLAME_NARROWEST 0.5

/*
 * Appends the picture's elements, and returns its height. To keep within about `most_bytes`, it
 * draws ever wider frames as it does those that are too narrow.
 */
double still_picture_draw(struct buffer *out, const struct flame_graph *graph, int width,
                          size_t most_bytes);

#endif
