/* What is worked out once for each name in a flame graph: its paint, and its ever shorter forms. */
#ifndef FOLD_FLAME_LABELS_H
#define FOLD_FLAME_LABELS_H

#include "common/stacks/stack_table.h"
#include "filters/fold/flame/paint.h"

enum { MOST_LABELS = 5 };

struct labels {
    struct text forms[MOST_LABELS]; /* printable; the first is the name */
    size_t count;
    size_t number; /* how many names came before this one */
    enum paint paint;
};

/* The labels of the frame with this id and name, which `all` keeps. */
const struct labels *labels_get(struct map *all, frame_id id, struct text name);

/* Appends the longest form that fits `room`, else the start of the shortest and "…", or nothing. */
void labels_fit(struct buffer *out, const struct labels *labels, double room,
                double (*width_of)(struct text));

#endif
