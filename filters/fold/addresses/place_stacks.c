#include "filters/fold/addresses/place_stacks.h"

#include "common/base/memory.h"

enum {
    SMALLEST_TABLE = 256 * 1024,
    LARGEST_TABLE = 12 * 1024 * 1024,
    BYTES_BETWEEN_DROPS = 4 * 1024 * 1024
};

/* In the spool, this comes before each key. */
struct spilled_head {
    uint128 weight, key_length;
};

static void spill(struct place_stacks *stacks)
{
    MAP_FOR_EACH (uint128, weight, &stacks->table) {
        struct spilled_head head = {*weight, map_key(weight).length};
        spool_add(&stacks->spilled, MAP_KEY(head));
        spool_add(&stacks->spilled, map_key(weight));
    }
    map_release(&stacks->table);
}

void place_stacks_add(struct place_stacks *stacks, const struct place_stack *stack)
{
    /* A table that fits the cache is much the fastest, but a larger one spills fewer repeats. */
    uint64_t room = MIN(MAX(spool_size(&stacks->spilled) / 16, SMALLEST_TABLE), LARGEST_TABLE);

    if (stacks->table.arena.size - stacks->table.arena.left > room)
        spill(stacks);
    buffer_set(&stacks->key, MAP_KEY(stack->thread));
    buffer_add_bytes(&stacks->key, stack->ids, stack->depth * sizeof *stack->ids);
    *(uint128 *)map_get(&stacks->table, buffer_text(&stacks->key), sizeof(uint128), NULL) +=
        stack->weight;
}

static struct text take_spilled(struct place_stacks *stacks, uint128 *weight)
{
    const char *start = spool_view_all(&stacks->spilled).data + stacks->taken;
    struct spilled_head head;

    memcpy(&head, start, sizeof head);
    size_t size = sizeof head + (size_t)head.key_length;
    if (stacks->taken % BYTES_BETWEEN_DROPS + size >= BYTES_BETWEEN_DROPS)
        spool_drop_pages(&stacks->spilled);
    stacks->taken += size;
    *weight = head.weight;
    return text_between(start + sizeof head, start + size);
}

bool place_stacks_take(struct place_stacks *stacks, struct place_stack *stack)
{
    struct text key;

    if (stacks->taken < spool_size(&stacks->spilled)) {
        key = take_spilled(stacks, &stack->weight);
    } else {
        uint128 *next =
            stacks->last_taken ? map_next(stacks->last_taken) : map_first(&stacks->table);
        if (!next)
            return false;
        key = map_key(stacks->last_taken = next);
        stack->weight = *next;
    }
    memcpy(&stack->thread, key.data, sizeof stack->thread);
    stack->ids = (const void *)(key.data + sizeof stack->thread);
    stack->depth = (key.length - sizeof stack->thread) / sizeof *stack->ids;
    return true;
}

void place_stacks_release(struct place_stacks *stacks)
{
    map_release(&stacks->table);
    spool_release(&stacks->spilled);
    buffer_release(&stacks->key);
    *stacks = (struct place_stacks){0};
}
