#include "filters/fold/symbols/sought.h"

void sought_init(struct sought *sought, const uint64_t *addresses, size_t count)
{
    uint32_t *firsts = memory_new(count + 1, sizeof *firsts);
    /* The highest few may be strays, so they share the last slice and do not widen the others. */
    uint64_t span = addresses[count - 1 - count / 64] - addresses[0];

    *sought = (struct sought){addresses, count, firsts, addresses[0]};
    while (sought->slice_bits < 63 && span >> sought->slice_bits >= count)
        sought->slice_bits++;
    for (size_t i = 0; i < count; i++)
        firsts[sought_slice_of(sought, addresses[i]) + 1]++;
    for (size_t slice = 0; slice < count; slice++)
        firsts[slice + 1] += firsts[slice];
}

void sought_release(struct sought *sought)
{
    free(sought->first_of_slice);
}
