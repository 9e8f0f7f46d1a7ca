/* Stacks summed into a tree, which has a node for each distinct path of calls. */
#ifndef FOLD_FLAME_CALL_TREE_H
#define FOLD_FLAME_CALL_TREE_H

#include "common/stacks/stack_table.h"

/* No picture shows more of a stack. The tree keeps one frame more, which holds the rest's weight.
 */
enum { CALL_TREE_DEPTH = 2000 };

/* A node is known by its index, which is greater than its caller's. The root is no one's callee. */
enum { CALL_TREE_ROOT = 0, NO_NODE = 0 };

struct call_node {
    frame_id frame;
    uint32_t depth, first_callee, next_sibling;
    double weight, base; /* of the stacks through the node, in the profile and in its base */
};

struct call_tree {
    ARRAY(struct call_node) nodes;
    struct map later_callees; /* of the nodes that have too many to walk */

    /* The stack that last went in, and its nodes from the root on. */
    frame_id latest[CALL_TREE_DEPTH + 1];
    uint32_t path[CALL_TREE_DEPTH + 2];
    size_t latest_depth;

    /* Stacks that wait to be sorted. */
    ARRAY(void *) waiting;
    struct arena waiting_arena;
};

void call_tree_init(struct call_tree *tree);

/* Adds a stack, root first. `is_in_order` tells that it is much like the stack before it. */
void call_tree_add(struct call_tree *tree, const frame_id *frames, size_t depth, bool is_in_order,
                   double weight, double base);

/* Call it after the last stack, before the nodes are read. */
void call_tree_finish(struct call_tree *tree);

/*
 * For each node, the base's weight of the stacks through it that end in a node with no weight in
 * the profile. The caller frees the array.
 */
double *call_tree_find_vanished(const struct call_tree *tree);

void call_tree_release(struct call_tree *tree);

#endif
