#include "filters/fold/top/weight_sums.h"

static inline void add_part(part_sums *sums, uint128 part, const frame_id *ids, size_t count,
                            size_t id_count)
{
    if (!part)
        return;
    while (sums->count < id_count)
        *ARRAY_PUSH(sums) = 0;
    for (size_t i = 0; i < count; i++)
        sums->items[ids[i]] += part;
}

void weight_sums_add(struct weight_sums *sums, const struct weights *weights, const frame_id *ids,
                     size_t count, size_t id_count)
{
    add_part(&sums->base.wholes, weights->base.whole, ids, count, id_count);
    add_part(&sums->base.fractions, weights->base.fraction, ids, count, id_count);
    add_part(&sums->profile.wholes, weights->profile.whole, ids, count, id_count);
    add_part(&sums->profile.fractions, weights->profile.fraction, ids, count, id_count);
}

static uint128 get_part(const part_sums *sums, frame_id id)
{
    return id < sums->count ? sums->items[id] : 0;
}

static struct decimal get_decimal(const struct decimal_sums *sums, frame_id id)
{
    uint128 fraction = get_part(&sums->fractions, id);

    return (struct decimal){(int128)(get_part(&sums->wholes, id) + fraction / DECIMAL_ONE),
                            (uint64_t)(fraction % DECIMAL_ONE)};
}

struct weights weight_sums_get(const struct weight_sums *sums, frame_id id)
{
    return (struct weights){get_decimal(&sums->base, id), get_decimal(&sums->profile, id)};
}

void weight_sums_release(struct weight_sums *sums)
{
    free(sums->base.wholes.items);
    free(sums->base.fractions.items);
    free(sums->profile.wholes.items);
    free(sums->profile.fractions.items);
}
