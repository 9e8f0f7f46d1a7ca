#include "filters/fold/addresses/place_index.h"

#include "common/base/memory.h"

enum { FIRST_SIZE = 16 };

void place_index_init(struct place_index *index)
{
    *index =
        (struct place_index){memory_new(FIRST_SIZE, sizeof *index->entries), 0, FIRST_SIZE - 1};
}

void place_index_add(struct place_index *index, struct indexed_place *free_entry,
                     struct indexed_place place)
{
    struct place_index old = *index;

    *free_entry = place;
    if (++index->count <= index->mask / 2)
        return;
    index->mask = 2 * index->mask + 1;
    index->entries = memory_new(index->mask + 1, sizeof *index->entries);
    for (const struct indexed_place *entry = old.entries; entry <= old.entries + old.mask; entry++)
        if (entry->kind != PLACE_FREE)
            *place_index_find(index, entry->offset, entry->kind) = *entry;
    free(old.entries);
}

void place_index_pack(struct place_index *index)
{
    size_t count = 0;

    for (size_t i = 0; i <= index->mask; i++) {
        index->entries[count] = index->entries[i];
        count += index->entries[i].kind != PLACE_FREE;
    }
}

/* A radix sort, by each byte in which offsets differ. The entries have room for a second copy. */
void place_index_sort(struct place_index *index)
{
    struct indexed_place *from = index->entries, *to = from + index->count;
    uint64_t differing = 0;

    for (size_t i = 0; i < index->count; i++)
        differing |= from[i].offset ^ from->offset;
    for (unsigned shift = 0; shift < 64; shift += 8) {
        size_t starts[UINT8_MAX + 2] = {};
        if (!(uint8_t)(differing >> shift))
            continue;
        for (size_t i = 0; i < index->count; i++)
            starts[(uint8_t)(from[i].offset >> shift) + 1]++;
        for (size_t byte = 1; byte <= UINT8_MAX; byte++)
            starts[byte] += starts[byte - 1];
        for (size_t i = 0; i < index->count; i++)
            to[starts[(uint8_t)(from[i].offset >> shift)]++] = from[i];
        struct indexed_place *sorted = to;
        to = from;
        from = sorted;
    }
    memmove(index->entries, from, index->count * sizeof *from);
}
