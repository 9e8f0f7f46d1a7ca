#include "filters/cfg/profile/sums.h"

void sums_flush(struct sums *sums)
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

struct sum_key sums_key_of(const uint128 *sum)
{
    struct sum_key key;
    memcpy(&key, map_key(sum).data, sizeof key);
    return key;
}
