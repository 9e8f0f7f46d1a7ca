#include "filters/fold/addresses/place_stacks.h"

#include "common/base/memory.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    SMALLEST_CACHE = 32 * 1024,
    LARGEST_CACHE = 512 * 1024,
    RECENT_BYTES_PER_SLOT = 12,
    OLDER_BYTES_PER_SLOT = 256,
    BYTES_BETWEEN_DROPS = 4 * 1024 * 1024
};

/* All that follows the weight is the key. */
struct __attribute__((packed, aligned(4))) stored_stack {
    uint64_t weight;
    struct stack_thread thread;
    uint32_t depth;
    uint32_t ids[];
};

enum { KEY_OFFSET = offsetof(struct stored_stack, thread) };

static size_t size_of_stored(size_t depth)
{
    return sizeof(struct stored_stack) + depth * sizeof(uint32_t);
}

static void move_recent_to_older(struct place_stacks *stacks)
{
    stacks->older.is_frugal = true;
    spool_add(&stacks->older, buffer_text(&stacks->recent));
    stacks->recent.length = 0;
    free(stacks->cache);
    stacks->cache = NULL;
}

/* A cache that fits the CPU's own is much the fastest, but a larger one finds more repeats. */
static void renew_cache(struct place_stacks *stacks)
{
    move_recent_to_older(stacks);
    stacks->cache_size = SMALLEST_CACHE;
    while (stacks->cache_size <
           MIN(spool_size(&stacks->older) / OLDER_BYTES_PER_SLOT, LARGEST_CACHE))
        stacks->cache_size *= 2;
    stacks->cache = memory_new(stacks->cache_size, sizeof *stacks->cache);
}

void place_stacks_add(struct place_stacks *stacks, const struct place_stack *stack)
{
    struct buffer *recent = &stacks->recent;
    size_t size = size_of_stored(stack->depth);

    if (recent->length >= stacks->cache_size * RECENT_BYTES_PER_SLOT)
        renew_cache(stacks);
    struct stored_stack *added = (void *)buffer_reserve(recent, size);
    *added = (struct stored_stack){stack->weight, stack->thread, (uint32_t)stack->depth};
    memcpy(added->ids, stack->ids, stack->depth * sizeof *stack->ids);

    const char *key = (char *)added + KEY_OFFSET;
    uint32_t *slot = &stacks->cache[XXH3_64bits(key, size - KEY_OFFSET) & (stacks->cache_size - 1)];
    if (*slot && memcmp(recent->data + *slot, key, size - KEY_OFFSET) == 0) {
        struct stored_stack *same = (void *)(recent->data + *slot - KEY_OFFSET);
        if (same->weight <= UINT64_MAX - stack->weight) {
            same->weight += stack->weight;
            return;
        }
    }
    *slot = (uint32_t)(key - recent->data);
    recent->length += size;
}

bool place_stacks_take(struct place_stacks *stacks, struct place_stack *stack)
{
    if (stacks->cache)
        move_recent_to_older(stacks);
    if (stacks->taken == spool_size(&stacks->older))
        return false;

    const struct stored_stack *stored =
        (const void *)(spool_view_all(&stacks->older).data + stacks->taken);
    size_t size = size_of_stored(stored->depth);
    if (stacks->taken % BYTES_BETWEEN_DROPS + size >= BYTES_BETWEEN_DROPS)
        spool_drop_pages(&stacks->older);
    stacks->taken += size;
    *stack = (struct place_stack){stored->thread, stored->ids, stored->depth, stored->weight};
    return true;
}

void place_stacks_renumber(struct place_stacks *stacks, const uint32_t *new_ids)
{
    struct place_stacks renumbered = {0};
    ARRAY(uint32_t) ids = {0};

    for (struct place_stack stack; place_stacks_take(stacks, &stack);) {
        ARRAY_RESERVE(&ids, stack.depth + 1); /* memcpy takes no NULL, even for no bytes. */
        for (size_t i = 0; i < stack.depth; i++)
            ids.items[i] = new_ids[stack.ids[i]];
        stack.ids = ids.items;
        place_stacks_add(&renumbered, &stack);
    }
    free(ids.items);
    place_stacks_release(stacks);
    *stacks = renumbered;
}

void place_stacks_release(struct place_stacks *stacks)
{
    spool_release(&stacks->older);
    buffer_release(&stacks->recent);
    free(stacks->cache);
    *stacks = (struct place_stacks){0};
}
