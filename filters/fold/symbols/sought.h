/* The addresses in one file that need names, so that its tables are read past them only once. */
#ifndef FOLD_SYMBOLS_SOUGHT_H
#define FOLD_SYMBOLS_SOUGHT_H

#include "common/base/memory.h"
#include "common/base/text.h"

struct sought {
    const uint64_t *addresses; /* in rising order, with repeats */
    size_t count;

    /* Every symbol of the file is looked up. So the span is cut into `count` equal slices. */
    uint32_t *first_of_slice;
    uint64_t lowest;
    unsigned slice_bits;
};

/* There is at least one address. They must last until sought_release. */
void sought_init(struct sought *sought, const uint64_t *addresses, size_t count);

static inline size_t sought_slice_of(const struct sought *sought, uint64_t address)
{
    return MIN((address - MIN(address, sought->lowest)) >> sought->slice_bits, sought->count - 1);
}

/* The index of the first address that is not below `start`, or the count. */
static inline size_t sought_first_from(const struct sought *sought, uint64_t start)
{
    const uint32_t *slice = &sought->first_of_slice[sought_slice_of(sought, start)];
    size_t first = slice[0];

    for (size_t left = slice[1] - first; left; left /= 2)
        first += sought->addresses[first + left / 2] < start ? left - left / 2 : 0;
    return first;
}

void sought_release(struct sought *sought);

#endif
