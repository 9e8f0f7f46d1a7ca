#include "common/memory.h"

#include "common/diag.h"

static void *checked(void *block)
{
    if (!block)
        diag_die_out_of_memory();
    return block;
}

void *memory_new(size_t count, size_t size)
{
    return checked(calloc(MAX(count, 1), MAX(size, 1)));
}

void *memory_resize(void *items, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes))
        diag_die_out_of_memory();
    return checked(realloc(items, MAX(bytes, 1)));
}
