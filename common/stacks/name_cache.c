#include "common/stacks/name_cache.h"

enum { FEWEST_PAIRS = 64, MOST_PAIRS = 32768, PAIRS_PER_NAME = 2 };

void name_cache_fit(struct name_cache *cache, size_t name_count)
{
    const size_t pair_size = sizeof *cache->pairs;
    size_t pair_count = MAX(cache->pair_count, FEWEST_PAIRS);

    while (pair_count < PAIRS_PER_NAME * name_count && pair_count < MOST_PAIRS)
        pair_count *= 2;
    if (pair_count == cache->pair_count)
        return;
    name_cache_release(cache);
    /* One pair more, so that each can start a line of the CPU's cache. */
    char *memory = memory_new(pair_count + 1, pair_size);
    *cache =
        (struct name_cache){(void *)(memory + -(uintptr_t)memory % pair_size), pair_count, memory};
}

void name_cache_release(struct name_cache *cache)
{
    free(cache->memory);
}
