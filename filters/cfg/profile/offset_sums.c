#include "filters/cfg/profile/offset_sums.h"

void offset_sums_flush(struct offset_sums *sums)
{
    struct text keys[MAP_BATCH];
    void *values[MAP_BATCH];

    for (size_t i = 0; i < MAP_BATCH; i++)
        keys[i] = MAP_KEY(sums->keys[i]);
    map_get_batch(&sums->map, keys, sums->waiting, sizeof(uint128), values);
    for (size_t i = 0; i < sums->waiting; i++)
        *(uint128 *)values[i] += sums->weights[i];
    sums->waiting = 0;
}

struct offset_key offset_sums_key_of(const uint128 *sum)
{
    struct offset_key key;
    memcpy(&key, map_key(sum).data, sizeof key);
    return key;
}
