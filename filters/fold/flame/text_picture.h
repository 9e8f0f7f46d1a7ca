/* A flame graph as lines of text, with the root on top. */
#ifndef FOLD_FLAME_TEXT_PICTURE_H
#define FOLD_FLAME_TEXT_PICTURE_H

#include "filters/fold/flame/graph.h"

/* To fit `lines`, it skips frames that are about as wide as both their caller and a callee. */
void text_picture_print(const struct flame_profile *profile, size_t columns, size_t lines);

#endif
