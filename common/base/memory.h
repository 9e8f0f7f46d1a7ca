/* Allocation that cannot fail: running out of memory is a message and exit 1. Use free(3). */
#ifndef COMMON_BASE_MEMORY_H
#define COMMON_BASE_MEMORY_H

#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* -1, 0 or 1, for comparison functions. */
#define ORDER_OF(a, b) (((a) > (b)) - ((a) < (b)))

/* For a library that reports that it has run out of memory. */
[[noreturn]] void memory_die(void);

/* For a library that does not report it: dies if errno tells of an allocation that has failed. */
void memory_check_errno(void);

/* Gives the start of the heap huge pages, for a short run that fills many growing tables. */
void memory_prepare_heap(void);

/* Room for `count` zeroed items. */
[[gnu::returns_nonnull]] void *memory_new(size_t count, size_t size);

/* Resizes `items`, which may be null, to `count` items. New ones are not zeroed. */
[[gnu::returns_nonnull]] void *memory_resize(void *items, size_t count, size_t size);

/* A growing array of any type. It starts zeroed; free(array.items) releases it. */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        typeof(type) *items;                                                                       \
        size_t count, capacity;                                                                    \
    }

/* Makes room for `wanted` items in all. Pointers into the array do not survive it. */
#define ARRAY_RESERVE(array, wanted)                                                               \
    ((wanted) > (array)->capacity                                                                  \
         ? (void)((array)->capacity = MAX((size_t)(wanted), 2 * (array)->capacity + 8),            \
                  (array)->items =                                                                 \
                      memory_resize((array)->items, (array)->capacity, sizeof *(array)->items))    \
         : (void)0)

/* Appends an item that is not initialised, and yields its address: *ARRAY_PUSH(&list) = item; */
#define ARRAY_PUSH(array)                                                                          \
    (ARRAY_RESERVE(array, (array)->count + 1), &(array)->items[(array)->count++])

#endif
