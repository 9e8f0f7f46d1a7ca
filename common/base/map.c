#include "common/base/map.h"

#include "common/base/memory.h"
#include "common/base/sort.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#define HASH_FUNCTION(key, length, hash) ((hash) = (unsigned)XXH3_64bits(key, length))
#define uthash_malloc(size) memory_new(1, size)
#include <uthash.h>

enum { CACHE_LINE = 64, MOST_PREFETCHED = 6 * CACHE_LINE, NODES_IN_CACHE = 4096 };

/* The key's bytes follow the value. */
struct map_node {
    UT_hash_handle hh;
    alignas(16) char value[];
};

static const struct map_node *node_of(const void *value)
{
    return (const void *)((const char *)value - offsetof(struct map_node, value));
}

static void *value_of(struct map_node *node)
{
    return node ? node->value : nullptr;
}

/* uthash compares keys with memcmp, which must not be given null. */
static const char *bytes_of(struct text key)
{
    return key.data ? key.data : "";
}

static inline unsigned hash_of(struct text key)
{
    unsigned hash;
    HASH_VALUE(bytes_of(key), key.length, hash);
    return hash;
}

static inline struct map_node *find_node(const struct map *map, struct text key, unsigned hash)
{
    struct map_node *node;
    HASH_FIND_BYHASHVALUE(hh, map->nodes, bytes_of(key), key.length, hash, node);
    return node;
}

[[gnu::noinline]] static struct map_node *add_node(struct map *map, struct text key, unsigned hash,
                                                   size_t value_size)
{
    struct map_node *node = arena_new(&map->arena, sizeof *node + value_size + key.length + 1);
    char *copy = memcpy(node->value + value_size, bytes_of(key), key.length);

    HASH_ADD_KEYPTR_BYHASHVALUE(hh, map->nodes, copy, (unsigned)key.length, hash, node);
    /* Left alone, uthash lets chains grow to ten nodes, each of them a cache miss. */
    UT_hash_table *table = node->hh.tbl;
    if (table->num_items > table->num_buckets / 2)
        HASH_EXPAND_BUCKETS(hh, table, unused);
    return node;
}

void *map_find(const struct map *map, struct text key)
{
    return value_of(find_node(map, key, hash_of(key)));
}

void *map_get(struct map *map, struct text key, size_t value_size, bool *added)
{
    unsigned hash = hash_of(key);
    struct map_node *node = find_node(map, key, hash);

    if (added)
        *added = !node;
    return (node ? node : add_node(map, key, hash, value_size))->value;
}

static const UT_hash_bucket *bucket_of(const struct map *map, unsigned hash)
{
    const UT_hash_table *table = map->nodes->hh.tbl;
    unsigned index;
    HASH_TO_BKT(hash, table->num_buckets, index);
    return &table->buckets[index];
}

/* These are inlined because gcc drops a call to a function that only prefetches. */
INLINE void prefetch_node(const UT_hash_handle *handle, size_t size)
{
    for (size_t at = 0; at < MIN(size + CACHE_LINE - 1, MOST_PREFETCHED); at += CACHE_LINE)
        __builtin_prefetch((const char *)handle + at);
}

/* Each pass asks for what the next will read: the buckets, their first nodes, their second. */
INLINE void prefetch_batch(const struct map *map, const struct text *keys, const unsigned *hashes,
                           size_t count, size_t value_size)
{
    const UT_hash_handle *heads[MAP_BATCH];
    size_t size = sizeof(struct map_node) + value_size;

    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(bucket_of(map, hashes[i]));
    for (size_t i = 0; i < count; i++)
        if ((heads[i] = bucket_of(map, hashes[i])->hh_head))
            prefetch_node(heads[i], size + keys[i].length);
    for (size_t i = 0; i < count; i++)
        if (heads[i] && heads[i]->hashv != hashes[i] && heads[i]->hh_next)
            prefetch_node(heads[i]->hh_next, size + keys[i].length);
}

void map_get_batch(struct map *map, const struct text *keys, size_t count, size_t value_size,
                   void **values)
{
    unsigned hashes[MAP_BATCH];

    for (size_t i = 0; i < count; i++)
        hashes[i] = hash_of(keys[i]);
    if (map_count(map) > NODES_IN_CACHE)
        prefetch_batch(map, keys, hashes, count, value_size);
    for (size_t i = 0; i < count; i++) {
        struct map_node *node = find_node(map, keys[i], hashes[i]);
        values[i] = (node ? node : add_node(map, keys[i], hashes[i], value_size))->value;
    }
}

struct text map_key(const void *value)
{
    const struct map_node *node = node_of(value);
    return (struct text){node->hh.key, node->hh.keylen};
}

size_t map_count(const struct map *map)
{
    return HASH_COUNT(map->nodes);
}

void *map_first(const struct map *map)
{
    return value_of(map->nodes);
}

void *map_next(const void *value)
{
    return value_of(node_of(value)->hh.next);
}

void *map_sorted(const struct map *map, int (*compare)(const void *, const void *))
{
    void **values = memory_new(map_count(map), sizeof *values);
    size_t count = 0;

    MAP_FOR_EACH (void, value, map)
        values[count++] = value;
    if (compare)
        sort_pointers(values, count, compare);
    else
        sort_pointers_by_text(values, count, map_key);
    return values;
}

void map_prefetch_ahead(void *const *values, size_t index, size_t count)
{
    enum { AHEAD = 8 };

    if (index + AHEAD < count)
        prefetch_node(&node_of(values[index + AHEAD])->hh, MOST_PREFETCHED);
}

void map_release(struct map *map)
{
    HASH_CLEAR(hh, map->nodes);
    arena_release(&map->arena);
}
