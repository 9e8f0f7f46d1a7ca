/*
 * The one hash table: from any bytes to a value of a fixed size. The map owns both. A value starts
 * zeroed, is aligned for any type and never moves, so its address may stand for its key.
 */
#ifndef COMMON_BASE_MAP_H
#define COMMON_BASE_MAP_H

#include "common/base/arena.h"

/* A map starts zeroed. */
struct map {
    struct map_node *nodes;
    struct arena arena; /* for whatever else should last as long as the values */
};

/* The key that is an object's bytes. Its type must have no padding. */
#define MAP_KEY(object) ((struct text){(const char *)&(object), sizeof(object)})

/* The value under `key`, or null. */
void *map_find(const struct map *map, struct text key);

/* The value under `key`, added if it was not there. `added`, which may be null, tells which. */
[[gnu::returns_nonnull]] void *map_get(struct map *map, struct text key, size_t value_size,
                                       bool *added);

enum { MAP_BATCH = 64 };

/* map_get for up to MAP_BATCH keys. A large map waits for memory once, and not once per key. */
void map_get_batch(struct map *map, const struct text *keys, size_t count, size_t value_size,
                   void **values);

/* The map's own copy of a value's key, which is padded (scan.h) and followed by a NUL. */
struct text map_key(const void *value);

/* map_get where a key mostly comes again at once, as comparing is faster than hashing. */
static inline void *map_get_again(struct map *map, struct text key, size_t value_size,
                                  void **latest)
{
    if (!*latest || !text_equals(map_key(*latest), key))
        *latest = map_get(map, key, value_size, nullptr);
    return *latest;
}

/* The map's own copy of `key`: equal texts get one address. */
static inline struct text map_intern(struct map *map, struct text key)
{
    return map_key(map_get(map, key, 0, nullptr));
}

size_t map_count(const struct map *map);

/* Values in the order that they were added, then null. */
void *map_first(const struct map *map);
void *map_next(const void *value);

#define MAP_FOR_EACH(type, value, map)                                                             \
    for (typeof(type) *(value) = map_first(map); (value); (value) = map_next(value))

/*
 * An array of map_count() pointers to the values, which the caller frees. `compare` gets two
 * values, not pointers to them, and ties keep the order of adding. If it is null, the order is that
 * of the keys, bytewise, and found several times faster.
 */
void *map_sorted(const struct map *map, int (*compare)(const void *, const void *));

/* For a walk over such an array that is at `index`: fetches a value that is soon to be read. */
void map_prefetch_ahead(void *const *values, size_t index, size_t count);

/* Frees everything and leaves the map ready for use. */
void map_release(struct map *map);

#endif
