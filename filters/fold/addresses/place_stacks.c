#include "filters/fold/addresses/place_stacks.h"

#include "common/base/memory.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { MOST_RECENT_BYTES = 8 * 1024 * 1024, BYTES_PER_SLOT = 64 };
enum { BYTES_BETWEEN_DROPS = 4 * 1024 * 1024 };

/* All that follows the weight is the key. */
struct [[gnu::packed, gnu::aligned(4)]] stored_stack {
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

/* Each slot tells, by hash, where the key of the latest such stack is kept, or is 0. */
static void sum_repeats(struct buffer *recent)
{
    size_t slot_count = recent->length / BYTES_PER_SLOT + 1, kept = 0;
    uint32_t *slots = memory_new(slot_count, sizeof *slots);

    for (size_t at = 0, size; at < recent->length; at += size) {
        const struct stored_stack *stack = (void *)(recent->data + at);
        const char *key = recent->data + at + KEY_OFFSET;
        size = size_of_stored(stack->depth);
        uint32_t *slot = &slots[(XXH3_64bits(key, size - KEY_OFFSET) >> 32) * slot_count >> 32];
        if (*slot && memcmp(recent->data + *slot, key, size - KEY_OFFSET) == 0) {
            struct stored_stack *same = (void *)(recent->data + *slot - KEY_OFFSET);
            if (same->weight <= UINT64_MAX - stack->weight) {
                same->weight += stack->weight;
                continue;
            }
        }
        memmove(recent->data + kept, stack, size);
        *slot = (uint32_t)kept + KEY_OFFSET;
        kept += size;
    }
    recent->length = kept;
    free(slots);
}

static void move_recent_to_older(struct place_stacks *stacks)
{
    stacks->older.is_frugal = true;
    spool_add(&stacks->older, buffer_text(&stacks->recent));
    stacks->recent.length = 0;
}

static struct stored_stack *append(struct place_stacks *stacks, const struct place_stack *stack)
{
    struct buffer *recent = &stacks->recent;
    size_t size = size_of_stored(stack->depth);

    /* Room that is never used costs nothing, while growing would copy. */
    if (!recent->data)
        buffer_reserve(recent, MOST_RECENT_BYTES);
    if (recent->length + size > MOST_RECENT_BYTES) {
        sum_repeats(recent);
        if (recent->length + size > MOST_RECENT_BYTES / 2)
            move_recent_to_older(stacks);
    }
    struct stored_stack *added = (void *)buffer_reserve(recent, size);
    *added = (struct stored_stack){stack->weight, stack->thread, (uint32_t)stack->depth};
    memcpy(added->ids, stack->ids, stack->depth * sizeof *stack->ids);
    recent->length += size;
    return added;
}

void place_stacks_add(struct place_stacks *stacks, const struct place_stack *stack)
{
    append(stacks, stack);
}

bool place_stacks_take(struct place_stacks *stacks, struct place_stack *stack)
{
    uint64_t older_size = spool_size(&stacks->older);

    if (stacks->taken == older_size + stacks->recent.length)
        return false;

    const struct stored_stack *stored =
        (const void *)(stacks->taken < older_size
                           ? spool_view_all(&stacks->older).data + stacks->taken
                           : stacks->recent.data + (stacks->taken - older_size));
    size_t size = size_of_stored(stored->depth);
    if (stacks->taken % BYTES_BETWEEN_DROPS + size >= BYTES_BETWEEN_DROPS)
        spool_drop_pages(&stacks->older);
    stacks->taken += size;
    *stack = (struct place_stack){stored->thread, stored->ids, stored->depth, stored->weight};
    return true;
}

/* Returns the size of the stack. */
static size_t renumber(struct stored_stack *stack, const uint32_t *new_ids)
{
    for (size_t i = 0; i < stack->depth; i++)
        stack->ids[i] = new_ids[stack->ids[i]];
    return size_of_stored(stack->depth);
}

void place_stacks_renumber(struct place_stacks *stacks, const uint32_t *new_ids)
{
    struct place_stacks old = {stacks->older};

    stacks->older = (struct spool){};
    for (size_t at = 0; at < stacks->recent.length;)
        at += renumber((void *)(stacks->recent.data + at), new_ids);
    for (struct place_stack stack; place_stacks_take(&old, &stack);)
        renumber(append(stacks, &stack), new_ids);
    place_stacks_release(&old);
    sum_repeats(&stacks->recent);
}

void place_stacks_release(struct place_stacks *stacks)
{
    spool_release(&stacks->older);
    buffer_release(&stacks->recent);
    *stacks = (struct place_stacks){};
}
