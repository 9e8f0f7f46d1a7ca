/* A flame graph before it has a size: the heaviest frames of a call tree, in the order of drawing.
 */
#ifndef FOLD_FLAME_GRAPH_H
#define FOLD_FLAME_GRAPH_H

#include "common/stacks/frame_list.h"
#include "filters/fold/flame/call_tree.h"
#include "filters/fold/flame/labels.h"
#include "filters/fold/flame/paint.h"

/* All that was read. */
struct flame_profile {
    struct call_tree tree;
    struct frame_list frames;
    struct comparison comparison;
    const char *title, *unit;
    bool is_icicle;
};

/* `left`, `total` and `self` are lengths, in the profile's weights. */
struct flame_frame {
    const struct labels *labels;
    enum paint paint;
    uint32_t depth;
    uint32_t past_callees; /* the index of the first later frame that is not inside this one */
    double left, total, self;
    double base_total, base_self;
};

/*
 * Frame 0 is a root that is not drawn. On it stand "all" and, if any stacks of the base are gone,
 * "[vanished]". A caller comes before its callees, and those go by name.
 */
struct flame_graph {
    const struct flame_profile *profile;
    ARRAY(struct flame_frame) frames;
    struct map labels; /* by frame id */

    /* The change of a frame is its weight and its base's, each times one of these, added up. */
    double change_per_weight, change_per_base;
    double change_scale; /* see paint.h */

    uint64_t left_out; /* frames that were too light */
    double heaviest_left_out;
    bool is_cut_at_depth;
};

/* The graph has at most `most_frames` frames, beside its roots. The profile must outlive it. */
void flame_graph_build(struct flame_graph *graph, const struct flame_profile *profile,
                       size_t most_frames);

/* The change of a frame's total, as comparison.h defines it. */
double flame_change(const struct flame_graph *graph, const struct flame_frame *frame);

void flame_graph_release(struct flame_graph *graph);

#endif
