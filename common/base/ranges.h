/*
 * Values over ranges of addresses, where a newer range replaces what it overlaps.
 *
 * A copy costs nothing until one side changes, so a process with many maps may fork many times.
 */
#ifndef COMMON_BASE_RANGES_H
#define COMMON_BASE_RANGES_H

#include "common/base/arena.h"

/* Multiples of this fraction of 2^64 are spread evenly. */
constexpr uint64_t GOLDEN_RATIO = 0x9e3779b97f4a7c15;

/* Holds the nodes of any number of sets of ranges. A store starts zeroed; release its arena. */
struct range_store {
    struct arena arena;
    uint64_t serial;
};

/* Zeroed ranges are empty. */
struct ranges {
    struct range_node *root;
    uint64_t owner; /* nodes with this mark are not shared, and may be changed in place */
};

/* The addresses from `start` to `last`, which is among them. */
struct range {
    uint64_t start, last;
    void *value; /* null in a gap */
};

void ranges_set(struct range_store *store, struct ranges *ranges, uint64_t start, uint64_t length,
                void *value);

struct range ranges_find(const struct ranges *ranges, uint64_t address);

struct ranges ranges_copy(struct range_store *store, struct ranges *original);

/*
 * Copies the ranges and their values, of `value_size` bytes, into the store's arena, after that has
 * been replaced by a new one. The old one is then good only for more moves, which keep sharing.
 */
void ranges_move(struct range_store *store, struct ranges *ranges, size_t value_size);

#endif
