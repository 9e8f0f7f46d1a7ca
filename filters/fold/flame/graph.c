#include "filters/fold/flame/graph.h"

#include <math.h>

enum { RANK_SHIFT = 13, RANK_COUNT = 1 << (31 - RANK_SHIFT) };

/* Frame ids that no name has. */
static const frame_id ALL_ID = UINT32_MAX, VANISHED_ID = UINT32_MAX - 1;

struct callee {
    struct text name;
    uint32_t node;
};

/* The tree is walked once for the profile, and once more for what has vanished from it. */
struct builder {
    struct flame_graph *graph;
    const struct call_node *nodes;
    const struct text *names;
    double *vanished;       /* or null if there is no base */
    double length_per_base; /* how long a vanished stack is drawn */
    bool is_in_vanished;
    uint32_t least_rank;
    ARRAY(struct callee) waiting; /* the callees of the frames under way */
};

static double base_of(const struct builder *builder, uint32_t node)
{
    return builder->is_in_vanished ? builder->vanished[node] : builder->nodes[node].base;
}

static double length_of(const struct builder *builder, uint32_t node)
{
    return builder->is_in_vanished ? builder->vanished[node] * builder->length_per_base
                                   : builder->nodes[node].weight;
}

/*
 * A number that grows with a frame's length, in steps of a thousandth: the top bits of a float.
 * Depth lowers it a little, so that a long chain of equal frames can be kept in part.
 */
static uint32_t rank_of(const struct builder *builder, uint32_t node)
{
    float worth =
        (float)(length_of(builder, node) / (CALL_TREE_DEPTH + builder->nodes[node].depth));
    uint32_t bits;

    memcpy(&bits, &worth, sizeof bits);
    return bits >> RANK_SHIFT;
}

static void count_ranks(const struct builder *builder, size_t node_count, uint32_t *counts)
{
    for (uint32_t node = CALL_TREE_ROOT + 1; node < node_count; node++)
        if (length_of(builder, node) > 0 && builder->nodes[node].depth <= CALL_TREE_DEPTH)
            counts[rank_of(builder, node)]++;
}

/* Finds the least rank that keeps the graph within `most_frames`, and counts what is left out. */
static void choose_frames(struct builder *builder, size_t node_count, size_t most_frames)
{
    if (2 * node_count <= most_frames)
        return;
    uint32_t *counts = memory_new(RANK_COUNT, sizeof *counts), rank = RANK_COUNT;

    count_ranks(builder, node_count, counts);
    if (builder->vanished) {
        builder->is_in_vanished = true;
        count_ranks(builder, node_count, counts);
        builder->is_in_vanished = false;
    }
    for (; rank && counts[rank - 1] <= most_frames; rank--)
        most_frames -= counts[rank - 1];
    builder->least_rank = rank;
    while (rank)
        builder->graph->left_out += counts[--rank];
    free(counts);
}

/* A difference of sums, without the dust that rounding leaves of fractional weights. */
static double remainder_of(double total, double parts)
{
    return total - parts >= MIN(total * 1e-12, 0.5) ? total - parts : 0;
}

/* Puts the callees that are to be drawn on the waiting list, and works out the frame's self. */
static void sift_callees(struct builder *builder, uint32_t caller, struct flame_frame *frame)
{
    struct flame_graph *graph = builder->graph;
    double lengths = 0, bases = 0;

    for (uint32_t node = builder->nodes[caller].first_callee; node != NO_NODE;
         node = builder->nodes[node].next_sibling) {
        double length = length_of(builder, node);
        lengths += length;
        bases += base_of(builder, node);
        if (length == 0)
            continue;
        if (builder->nodes[node].depth > CALL_TREE_DEPTH)
            graph->is_cut_at_depth = true;
        else if (rank_of(builder, node) < builder->least_rank)
            graph->heaviest_left_out = MAX(graph->heaviest_left_out, length);
        else
            *ARRAY_PUSH(&builder->waiting) =
                (struct callee){builder->names[builder->nodes[node].frame], node};
    }
    frame->self = remainder_of(frame->total, lengths);
    frame->base_self = remainder_of(frame->base_total, bases);
}

static int compare_callees(const void *a, const void *b)
{
    return text_compare(((const struct callee *)a)->name, ((const struct callee *)b)->name);
}

static void add_frame(struct builder *builder, uint32_t node, frame_id id, struct text name,
                      double left)
{
    struct flame_graph *graph = builder->graph;
    size_t index = graph->frames.count, first = builder->waiting.count;
    struct flame_frame frame = {.labels = labels_get(&graph->labels, id, name),
                                .depth = builder->nodes[node].depth + 1,
                                .left = left,
                                .total = length_of(builder, node),
                                .base_total = base_of(builder, node)};

    frame.paint = builder->is_in_vanished ? PAINT_VANISHED
                  : id == ALL_ID          ? PAINT_ALL
                                          : frame.labels->paint;
    sift_callees(builder, node, &frame);
    *ARRAY_PUSH(&graph->frames) = frame;

    size_t end = builder->waiting.count;
    if (end - first > 1)
        qsort(builder->waiting.items + first, end - first, sizeof(struct callee), compare_callees);
    for (size_t i = first; i < end; i++) {
        struct callee callee = builder->waiting.items[i];
        add_frame(builder, callee.node, builder->nodes[callee.node].frame, callee.name, left);
        left += length_of(builder, callee.node);
    }
    builder->waiting.count = first;
    graph->frames.items[index].past_callees = (uint32_t)graph->frames.count;
}

/* A change is linear in both weights, so the changes of the two totals alone give its factors. */
static void find_change_factors(struct flame_graph *graph, const struct comparison *comparison)
{
    const struct weights base = {.base = comparison->total.base};
    const struct weights profile = {.profile = comparison->total.profile};

    graph->change_per_base =
        comparison_change(comparison, &base).fraction / decimal_to_double(base.base);
    if (!decimal_is_zero(profile.profile))
        graph->change_per_weight =
            comparison_change(comparison, &profile).fraction / decimal_to_double(profile.profile);
}

double flame_change(const struct flame_graph *graph, const struct flame_frame *frame)
{
    double weight = frame->paint == PAINT_VANISHED ? 0 : frame->total;
    double change = weight * graph->change_per_weight + frame->base_total * graph->change_per_base;

    /* Rounding must not give a frame that has not changed a sign. */
    return fabs(change) < 1e-12 ? 0 : change;
}

/* Paints every frame by its change, so it must run before the vanished frames are added. */
static void paint_changes(struct flame_graph *graph)
{
    double greatest = 0;

    for (size_t i = 1; i < graph->frames.count; i++)
        greatest = MAX(greatest, fabs(flame_change(graph, &graph->frames.items[i])));
    graph->change_scale = paint_change_scale(greatest);
    for (size_t i = 1; i < graph->frames.count; i++) {
        struct flame_frame *frame = &graph->frames.items[i];
        frame->paint = paint_of_change(flame_change(graph, frame), graph->change_scale);
    }
}

void flame_graph_build(struct flame_graph *graph, const struct flame_profile *profile,
                       size_t most_frames)
{
    const struct call_tree *tree = &profile->tree;
    struct builder builder = {graph, tree->nodes.items, profile->frames.names.items,
                              .length_per_base = 1};

    *graph = (struct flame_graph){profile};
    if (profile->comparison.has_base) {
        find_change_factors(graph, &profile->comparison);
        builder.vanished = call_tree_find_vanished(tree);
        if (profile->comparison.normalizes && graph->change_per_weight != 0)
            builder.length_per_base = -graph->change_per_base / graph->change_per_weight;
    }
    choose_frames(&builder, tree->nodes.count, most_frames);

    double length = length_of(&builder, CALL_TREE_ROOT);
    *ARRAY_PUSH(&graph->frames) =
        (struct flame_frame){labels_get(&graph->labels, ALL_ID, TEXT("all")), PAINT_ALL};
    if (length > 0)
        add_frame(&builder, CALL_TREE_ROOT, ALL_ID, TEXT("all"), 0);
    if (builder.vanished)
        paint_changes(graph);
    if (builder.vanished && builder.vanished[CALL_TREE_ROOT] > 0) {
        builder.is_in_vanished = true;
        add_frame(&builder, CALL_TREE_ROOT, VANISHED_ID, TEXT("[vanished]"), length);
        length += length_of(&builder, CALL_TREE_ROOT);
    }
    graph->frames.items[0].total = length;
    graph->frames.items[0].past_callees = (uint32_t)graph->frames.count;
    free(builder.vanished);
    free(builder.waiting.items);
}

void flame_graph_release(struct flame_graph *graph)
{
    free(graph->frames.items);
    map_release(&graph->labels);
}
