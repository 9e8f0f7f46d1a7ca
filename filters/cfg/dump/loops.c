#include "filters/cfg/dump/loops.h"

static void find_depth(struct loop *loop)
{
    for (const struct loop *each = loop; each; each = each->outer) {
        if (++loop->depth > LOOP_DEPTH_LIMIT) {
            loop->outer = nullptr;
            loop->depth = 1;
            return;
        }
    }
}

void loop_add_weight(struct loop *loop, uint128 weight)
{
    for (; loop; loop = loop->outer)
        loop->weight += weight;
}

struct loops loops_find(const struct listing *listing)
{
    const struct block *blocks = listing->blocks.items;
    struct loops loops = {.of_block = memory_new(listing->blocks.count, sizeof *loops.of_block)};

    for (size_t i = 0; i < listing->blocks.count; i++) {
        struct text name = listing_loop_of(listing, &blocks[i]);
        bool is_new = false;
        if (name.length)
            loops.of_block[i] = map_get(&loops.by_name, name, sizeof(struct loop), &is_new);
        if (is_new)
            loops.of_block[i]->first_block = i;
    }
    MAP_FOR_EACH (struct loop, loop, &loops.by_name) {
        struct text outer = listing_outer_loop_of(listing, &blocks[loop->first_block]);
        loop->outer = outer.length ? map_find(&loops.by_name, outer) : nullptr;
    }
    MAP_FOR_EACH (struct loop, loop, &loops.by_name)
        find_depth(loop);
    for (size_t i = 0; i < listing->blocks.count; i++)
        loop_add_weight(loops.of_block[i], blocks[i].weight);
    return loops;
}

const struct loop *loop_at_depth(const struct loop *loop, size_t depth)
{
    while (loop && loop->depth != depth)
        loop = loop->outer;
    return loop;
}

void loops_release(struct loops *loops)
{
    map_release(&loops->by_name);
    free(loops->of_block);
}
