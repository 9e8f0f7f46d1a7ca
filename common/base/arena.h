/* Many small allocations that never move and are released together. An arena starts zeroed. */
#ifndef COMMON_BASE_ARENA_H
#define COMMON_BASE_ARENA_H

#include "common/base/text.h"

struct arena {
    struct arena_chunk *chunks;
    char *next;
    size_t left;
    size_t size; /* bytes taken from the system so far */
};

/* Zeroed memory, aligned for any type and padded for the vector loads of scan.h. */
[[gnu::returns_nonnull]] void *arena_new(struct arena *arena, size_t size);

/* A copy of `text`, followed by a NUL. */
struct text arena_copy(struct arena *arena, struct text text);

/* Frees everything and leaves the arena ready for use. */
void arena_release(struct arena *arena);

#endif
