/* A flame graph as one SVG file: a still picture, and the viewer that replaces it in a browser. */
#ifndef FOLD_FLAME_SVG_FILE_H
#define FOLD_FLAME_SVG_FILE_H

#include "filters/fold/flame/graph.h"

/* `width` is the still picture's, in pixels. */
void svg_file_print(const struct flame_profile *profile, int width);

#endif
