#include "filters/counter/stats/median.h"

#include "common/base/memory.h"

/* Moves the values below `bound` to the front, and counts them. No branch depends on a value. */
static size_t gather_below(scaled *values, size_t count, scaled bound)
{
    size_t gathered = 0;

    for (size_t i = 0; i < count; i++) {
        scaled value = values[i];
        values[i] = values[gathered];
        values[gathered] = value;
        gathered += value < bound;
    }
    return gathered;
}

/* Puts at `rank` the value that sorting would, with no greater value before it. */
static void select_rank(scaled *values, size_t count, size_t rank)
{
    /* Pivots come from scattered places, so that no usual order of the values is slow. */
    for (uint64_t random = count; count > 1;) {
        random = random * 6364136223846793005 + 1442695040888963407;
        scaled pivot = values[(size_t)((uint128)random * count >> 64)];
        size_t split = gather_below(values, count, pivot);

        if (rank < split) {
            count = split;
            continue;
        }
        if (!split && rank < (split = gather_below(values, count, pivot + 1)))
            return;
        values += split;
        count -= split;
        rank -= split;
    }
}

scaled median_doubled(scaled *values, size_t count)
{
    size_t middle = count / 2;

    select_rank(values, count, middle);
    scaled lower = values[(count - 1) / 2];
    for (size_t i = 0; i < middle && count % 2 == 0; i++)
        lower = MAX(lower, values[i]);
    return lower + values[middle];
}
