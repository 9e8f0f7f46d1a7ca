#include "filters/fold/flame/call_tree.h"

#include "common/base/sort.h"
#include "common/io/diag.h"

/* Most nodes have few callees, and a short list is smaller and quicker than the map. */
enum { LISTED_CALLEES = 8 };

/*
 * A stack that has little in common with the one before would miss the cache at each of its frames.
 * Such stacks wait, and go in sorted.
 */
enum { NODES_IN_CACHE = 30000, MOST_WAITING_BYTES = 40 * 1024 * 1024 };

struct waiting_stack {
    double weight, base;
    uint32_t depth;
    frame_id frames[];
};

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
    uint32_t *callee = map_get(&tree->later_callees, MAP_KEY(call), sizeof *callee, nullptr);
    if (*callee == NO_NODE)
        *callee = add_node(tree, link, frame, depth);
    return *callee;
}

void call_tree_init(struct call_tree *tree)
{
    *tree = (struct call_tree){.path = {CALL_TREE_ROOT}};
    *ARRAY_PUSH(&tree->nodes) = (struct call_node){};
}

static void insert(struct call_tree *tree, const frame_id *frames, size_t depth, double weight,
                   double base)
{
    size_t shared = 0;

    while (shared < MIN(depth, tree->latest_depth) && tree->latest[shared] == frames[shared])
        shared++;
    for (size_t i = shared; i < depth; i++) {
        tree->latest[i] = frames[i];
        tree->path[i + 1] = find_callee(tree, tree->path[i], frames[i], (uint32_t)i + 1);
    }
    tree->latest_depth = depth;
    for (size_t i = 0; i <= depth; i++) {
        tree->nodes.items[tree->path[i]].weight += weight;
        tree->nodes.items[tree->path[i]].base += base;
    }
}

static struct text frames_of(const void *stack)
{
    const struct waiting_stack *waiting = stack;
    return (struct text){(const char *)waiting->frames, waiting->depth * sizeof(frame_id)};
}

void call_tree_finish(struct call_tree *tree)
{
    enum { AHEAD = 8 };

    sort_pointers_by_text(tree->waiting.items, tree->waiting.count, frames_of);
    for (size_t i = 0; i < tree->waiting.count; i++) {
        const struct waiting_stack *stack = tree->waiting.items[i];
        const char *soon = tree->waiting.items[MIN(i + AHEAD, tree->waiting.count - 1)];
        __builtin_prefetch(soon);
        __builtin_prefetch(soon + 64);
        insert(tree, stack->frames, stack->depth, stack->weight, stack->base);
    }
    tree->waiting.count = 0;
    arena_release(&tree->waiting_arena);
}

void call_tree_add(struct call_tree *tree, const frame_id *frames, size_t depth, bool is_in_order,
                   double weight, double base)
{
    depth = MIN(depth, CALL_TREE_DEPTH + 1);
    if (is_in_order || tree->nodes.count < NODES_IN_CACHE) {
        insert(tree, frames, depth, weight, base);
        return;
    }
    struct waiting_stack *stack =
        arena_new(&tree->waiting_arena, sizeof *stack + depth * sizeof *frames);
    *stack = (struct waiting_stack){weight, base, (uint32_t)depth};
    memcpy(stack->frames, frames, depth * sizeof *frames);
    *ARRAY_PUSH(&tree->waiting) = stack;
    if (tree->waiting_arena.size > MOST_WAITING_BYTES)
        call_tree_finish(tree);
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
    free(tree->waiting.items);
    map_release(&tree->later_callees);
}
