/*
 * The ids of one file's places, by offset.
 *
 * Every frame of every sample is looked up here, and a build has a hundred thousand places. The
 * entries are small and lie side by side, which makes that several times as fast as a map.
 */
#ifndef FOLD_ADDRESSES_PLACE_INDEX_H
#define FOLD_ADDRESSES_PLACE_INDEX_H

#include "common/base/ranges.h"

enum place_kind { PLACE_FREE, PLACE_EXACT, PLACE_CALL };

struct indexed_place {
    uint64_t offset;
    uint32_t id;
    enum place_kind kind;
};

struct place_index {
    struct indexed_place *entries; /* free them afterwards */
    size_t count, mask;
};

void place_index_init(struct place_index *index);

/* The entry of a place, or else the free one that place_index_add is to fill. */
static inline struct indexed_place *place_index_find(const struct place_index *index,
                                                     uint64_t offset, enum place_kind kind)
{
    for (size_t at = offset * GOLDEN_RATIO >> 32;; at++) {
        struct indexed_place *entry = &index->entries[at & index->mask];
        if (entry->kind == PLACE_FREE || (entry->offset == offset && entry->kind == kind))
            return entry;
    }
}

void place_index_add(struct place_index *index, struct indexed_place *free_entry,
                     struct indexed_place place);

/* Moves the `count` places to the start of the entries. Nothing can be found afterwards. */
void place_index_pack(struct place_index *index);

/* Sorts the packed places by their offsets, which the caller may have changed. */
void place_index_sort(struct place_index *index);

#endif
