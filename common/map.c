#include "common/map.h"

#include "common/memory.h"
#include "common/sort.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#define HASH_FUNCTION(key, length, hash) ((hash) = (unsigned)XXH3_64bits(key, length))
#define uthash_malloc(size) memory_resize(NULL, 1, size)
#include <uthash.h>

/* The key's bytes follow the value. */
struct map_node {
    UT_hash_handle hh;
    _Alignas(16) char value[];
};

static const struct map_node *node_of(const void *value)
{
    return (const void *)((const char *)value - offsetof(struct map_node, value));
}

static void *value_of(struct map_node *node)
{
    return node ? node->value : NULL;
}

/* uthash compares keys with memcmp, which must not be given NULL. */
static const char *bytes_of(struct text key)
{
    return key.data ? key.data : "";
}

static inline struct map_node *find_node(const struct map *map, struct text key, unsigned *hash)
{
    struct map_node *node;
    HASH_VALUE(bytes_of(key), key.length, *hash);
    HASH_FIND_BYHASHVALUE(hh, map->nodes, bytes_of(key), key.length, *hash, node);
    return node;
}

__attribute__((noinline)) static struct map_node *add_node(struct map *map, struct text key,
                                                           unsigned hash, size_t value_size)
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
    unsigned hash;
    return value_of(find_node(map, key, &hash));
}

void *map_get(struct map *map, struct text key, size_t value_size, bool *added)
{
    unsigned hash;
    struct map_node *node = find_node(map, key, &hash);

    if (added)
        *added = !node;
    return (node ? node : add_node(map, key, hash, value_size))->value;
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

void map_release(struct map *map)
{
    HASH_CLEAR(hh, map->nodes);
    arena_release(&map->arena);
}
