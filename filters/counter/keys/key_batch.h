/* Keys that wait to be looked up, since a large map finds many at a time faster than one by one. */
#ifndef COUNTER_KEYS_KEY_BATCH_H
#define COUNTER_KEYS_KEY_BATCH_H

#include "common/base/buffer.h"
#include "common/base/map.h"

/* It starts zeroed, and releasing `bytes` releases it. */
struct key_batch {
    size_t count;
    struct buffer bytes;
    size_t ends[MAP_BATCH];
};

/* Ends the key that was appended to `bytes`, and says whether the batch is now full. */
static inline bool key_batch_end_key(struct key_batch *batch)
{
    enum { ENOUGH_BYTES = 16 * 1024 };

    batch->ends[batch->count++] = batch->bytes.length;
    return batch->count == MAP_BATCH || batch->bytes.length > ENOUGH_BYTES;
}

/* Does map_get for each key, and empties the batch. Returns how many values it stored. */
static inline size_t key_batch_get(struct key_batch *batch, struct map *map, size_t value_size,
                                   void *values[MAP_BATCH])
{
    struct text keys[MAP_BATCH];
    size_t count = batch->count;

    for (size_t i = 0, start = 0; i < count; start = batch->ends[i++])
        keys[i] = (struct text){batch->bytes.data + start, batch->ends[i] - start};
    if (count)
        map_get_batch(map, keys, count, value_size, values);
    batch->count = batch->bytes.length = 0;
    return count;
}

#endif
