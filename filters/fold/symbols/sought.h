/* The addresses in one file that need names, so that its tables are read past them only once. */
#ifndef FOLD_SYMBOLS_SOUGHT_H
#define FOLD_SYMBOLS_SOUGHT_H

#include <stddef.h>
#include <stdint.h>

struct sought {
    const uint64_t *addresses; /* in rising order, with repeats */
    size_t count;
};

/* The index of the first address that is not below `start`, or the count. */
static inline size_t sought_first_from(struct sought sought, uint64_t start)
{
    size_t first = 0;

    for (size_t left = sought.count; left; left /= 2)
        first += sought.addresses[first + left / 2] < start ? left - left / 2 : 0;
    return first;
}

#endif
