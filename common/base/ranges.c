#include "common/base/ranges.h"

#include "common/base/memory.h"

/* A node with this owner has been moved to the address in its `value`. */
constexpr uint64_t MOVED = UINT64_MAX;

/* A treap of steps: each value holds from its key up to the next key. */
struct range_node {
    uint64_t key, priority, owner;
    void *value;
    struct range_node *below, *above;
};

static struct range_node *new_node(struct range_store *store, const struct ranges *ranges,
                                   uint64_t key, void *value)
{
    struct range_node *node = arena_new(&store->arena, sizeof *node);

    /* Squaring breaks up the pattern of the multiples. */
    uint64_t spread = ++store->serial * GOLDEN_RATIO;
    *node = (struct range_node){key, spread * (spread >> 32 | 1), ranges->owner, value};
    return node;
}

static struct range_node *own(struct range_store *store, const struct ranges *ranges,
                              struct range_node *node)
{
    if (node->owner == ranges->owner)
        return node;
    struct range_node *copy = arena_new(&store->arena, sizeof *copy);
    *copy = *node;
    copy->owner = ranges->owner;
    return copy;
}

/* Cuts the keys from `key` on off a tree, and returns them. Both cut edges are then owned. */
static struct range_node *split(struct range_store *store, const struct ranges *ranges,
                                struct range_node **tree, uint64_t key)
{
    struct range_node *upper, **low = tree, **high = &upper;

    for (struct range_node *node = *tree; node;) {
        node = own(store, ranges, node);
        if (node->key < key) {
            *low = node;
            node = *(low = &node->above);
        } else {
            *high = node;
            node = *(high = &node->below);
        }
    }
    *low = *high = nullptr;
    return upper;
}

/* Changes only the edges that face each other, which must be owned. */
static struct range_node *join(struct range_node *lower, struct range_node *upper)
{
    struct range_node *root, **link = &root;

    while (lower && upper) {
        if (lower->priority > upper->priority) {
            *link = lower;
            lower = *(link = &lower->above);
        } else {
            *link = upper;
            upper = *(link = &upper->below);
        }
    }
    *link = lower ? lower : upper;
    return root;
}

void ranges_set(struct range_store *store, struct ranges *ranges, uint64_t start, uint64_t length,
                void *value)
{
    uint64_t end = start + length;
    struct range_node *after = nullptr;

    if (!length)
        return;
    if (end > start) {
        struct range beyond = ranges_find(ranges, end);
        after = split(store, ranges, &ranges->root, end);
        if (beyond.start != end)
            after = join(new_node(store, ranges, end, beyond.value), after);
    }
    split(store, ranges, &ranges->root, start);
    ranges->root = join(ranges->root, join(new_node(store, ranges, start, value), after));
}

struct range ranges_find(const struct ranges *ranges, uint64_t address)
{
    struct range found = {0, UINT64_MAX, nullptr};

    for (const struct range_node *node = ranges->root; node;) {
        if (node->key <= address) {
            found.start = node->key;
            found.value = node->value;
            node = node->above;
        } else {
            found.last = node->key - 1;
            node = node->below;
        }
    }
    return found;
}

struct ranges ranges_copy(struct range_store *store, struct ranges *original)
{
    original->owner = ++store->serial;
    return (struct ranges){original->root, ++store->serial};
}

void ranges_move(struct range_store *store, struct ranges *ranges, size_t value_size)
{
    ARRAY(struct range_node **) links = {};

    for (*ARRAY_PUSH(&links) = &ranges->root; links.count;) {
        struct range_node **link = links.items[--links.count], *node = *link;
        if (!node)
            continue;
        if (node->owner != MOVED) {
            struct range_node *copy = arena_new(&store->arena, sizeof *copy);
            *copy = *node;
            if (node->value)
                copy->value = memcpy(arena_new(&store->arena, value_size), node->value, value_size);
            *node = (struct range_node){.owner = MOVED, copy};
            *ARRAY_PUSH(&links) = &copy->below;
            *ARRAY_PUSH(&links) = &copy->above;
        }
        *link = node->value;
    }
    free(links.items);
}
