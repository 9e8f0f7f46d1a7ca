#include "filters/fold/flame/call_tree.h"

#include "common/io/diag.h"

/* Most nodes have few callees, and a short list is smaller and quicker than the map. */
enum { LISTED_CALLEES = 8 };

/* Links a new node in at `*link`, which need not be valid afterwards. */
static uint32_t add_node(struct call_tree *tree, uint32_t *link, frame_id frame, uint32_t depth)
{
    struct call_node node = {.frame = frame, .depth = depth, .next_sibling = *link};

    if (tree->nodes.count == UINT32_MAX)
        diag_die("the stacks have more distinct paths than the limit of 2^32");
    uint32_t index = *link = (uint32_t)tree->nodes.count;
    *ARRAY_PUSH(&tree->nodes) = node;
    return index;
}

static uint32_t find_callee(struct call_tree *tree, uint32_t caller, frame_id frame, uint32_t depth)
{
    struct call_node *nodes = tree->nodes.items;
    uint32_t *link = &nodes[caller].first_callee;

    for (int walked = 0; walked < LISTED_CALLEES; walked++, link = &nodes[*link].next_sibling) {
        if (*link == NO_NODE)
            return add_node(tree, link, frame, depth);
        if (nodes[*link].frame == frame)
            return *link;
    }
    const uint32_t call[] = {caller, frame};
    uint32_t *callee = map_get(&tree->later_callees, MAP_KEY(call), sizeof *callee, NULL);
    if (*callee == NO_NODE)
        *callee = add_node(tree, link, frame, depth);
    return *callee;
}

void call_tree_init(struct call_tree *tree)
{
    *tree = (struct call_tree){.path = {CALL_TREE_ROOT}};
    *ARRAY_PUSH(&tree->nodes) = (struct call_node){0};
}

void call_tree_add(struct call_tree *tree, const frame_id *frames, size_t depth, size_t shared,
                   double weight, double base)
{
    depth = MIN(depth, CALL_TREE_DEPTH + 1);
    for (size_t i = shared; i < depth; i++)
        tree->path[i + 1] = find_callee(tree, tree->path[i], frames[i], (uint32_t)i + 1);
    for (size_t i = 0; i <= depth; i++) {
        tree->nodes.items[tree->path[i]].weight += weight;
        tree->nodes.items[tree->path[i]].base += base;
    }
}

double *call_tree_find_vanished(const struct call_tree *tree)
{
    const struct call_node *nodes = tree->nodes.items;
    double *vanished = memory_new(tree->nodes.count, sizeof *vanished);

    for (size_t node = tree->nodes.count; node--;) {
        if (nodes[node].weight == 0) {
            vanished[node] = nodes[node].base;
            continue;
        }
        for (uint32_t callee = nodes[node].first_callee; callee != NO_NODE;
             callee = nodes[callee].next_sibling)
            vanished[node] += vanished[callee];
    }
    return vanished;
}

void call_tree_release(struct call_tree *tree)
{
    free(tree->nodes.items);
    map_release(&tree->later_callees);
}
