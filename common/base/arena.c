#include "common/base/arena.h"

#include "common/base/memory.h"
#include "common/base/scan.h"

enum { ALIGNMENT = 16, FIRST_CHUNK = 1024, LARGEST_CHUNK = 32 * 1024 * 1024 };

struct arena_chunk {
    struct arena_chunk *previous;
    alignas(ALIGNMENT) char bytes[];
};

/* Chunks grow with the arena, so that thousands of small arenas stay cheap. */
static void add_chunk(struct arena *arena, size_t needed)
{
    size_t size = MAX(needed, MIN(arena->size + FIRST_CHUNK, LARGEST_CHUNK));
    struct arena_chunk *chunk = memory_new(1, sizeof *chunk + size + SCAN_PADDING);

    chunk->previous = arena->chunks;
    *arena = (struct arena){chunk, chunk->bytes, size, arena->size + size};
}

void *arena_new(struct arena *arena, size_t size)
{
    size = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (size > arena->left || !arena->next)
        add_chunk(arena, size);
    void *block = arena->next;
    arena->next += size;
    arena->left -= size;
    return block;
}

struct text arena_copy(struct arena *arena, struct text text)
{
    char *copy = arena_new(arena, text.length + 1);
    if (text.length)
        memcpy(copy, text.data, text.length);
    return (struct text){copy, text.length};
}

void arena_release(struct arena *arena)
{
    while (arena->chunks) {
        struct arena_chunk *chunk = arena->chunks;
        arena->chunks = chunk->previous;
        free(chunk);
    }
    *arena = (struct arena){};
}
