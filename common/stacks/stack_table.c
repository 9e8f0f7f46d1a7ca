#include "common/stacks/stack_table.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { SAMPLING = 64, RECORD_OVERHEAD = 64, ALWAYS_LISTED_BYTES = 256 * 1024 };

void stack_table_escape_name(struct buffer *name)
{
    for (size_t i = 0; i < name->length; i++)
        if (name->data[i] == ';')
            name->data[i] = ':';
}

frame_id stack_table_intern(struct stack_table *table, struct text name)
{
    if (text_has(name, ';')) {
        buffer_set(&table->name, name);
        stack_table_escape_name(&table->name);
        name = buffer_text(&table->name);
    }
    return stack_table_intern_as_is(table, name);
}

frame_id stack_table_intern_as_is(struct stack_table *table, struct text name)
{
    bool added;
    frame_id *id = map_get(&table->names, name, sizeof *id, &added);

    if (added)
        *id = (frame_id)(map_count(&table->names) - 1);
    return *id;
}

static struct text key_of(const frame_id *frames, size_t depth)
{
    return (struct text){(const char *)frames, depth * sizeof *frames};
}

/* The base's sum, if there is one, comes before the profile's. */
static size_t count_sums(const struct stack_table *table)
{
    return table->has_base ? 2 : 1;
}

struct decimal *stack_table_weight(struct stack_table *table, const frame_id *frames, size_t depth)
{
    return map_get(&table->stacks, key_of(frames, depth),
                   count_sums(table) * sizeof(struct decimal), nullptr);
}

/* Returns the record's sums. */
static struct decimal *add_record(struct stack_table *table, const frame_id *frames, size_t depth)
{
    struct stack_record *record =
        stack_record_new(&table->record_arena, frames, depth, count_sums(table));

    *ARRAY_PUSH(&table->records) = record;
    return stack_record_weights(record);
}

/*
 * Whether to append a stack to the list of records, where the final sort adds up its repeats. That
 * is cheaper than the map, but repeats take memory. So stacks are listed only while the list is at
 * most twice the size of the distinct stacks, which is estimated from one hash in SAMPLING.
 */
static bool should_list(struct stack_table *table, struct text key)
{
    uint64_t hash = XXH3_64bits(key.data, key.length);
    size_t size = key.length + RECORD_OVERHEAD;
    bool is_new = false;

    if (hash % SAMPLING == 0)
        map_get(&table->sampled_hashes, MAP_KEY(hash), 0, &is_new);
    if (is_new)
        table->distinct_bytes += SAMPLING * size;
    if (table->listed_bytes + size > ALWAYS_LISTED_BYTES + 2 * table->distinct_bytes)
        return false;
    table->listed_bytes += size;
    return true;
}

void stack_table_add(struct stack_table *table, const frame_id *frames, size_t depth,
                     const struct weights *weights, bool has_base)
{
    struct text key = key_of(frames, depth);
    struct decimal *sums = map_count(&table->stacks) ? map_find(&table->stacks, key) : nullptr;

    table->has_base = has_base;
    if (!sums && should_list(table, key))
        sums = add_record(table, frames, depth);
    else if (!sums)
        sums = stack_table_weight(table, frames, depth);
    if (has_base)
        decimal_add(sums++, weights->base);
    decimal_add(sums, weights->profile);
}

void stack_table_clear(struct stack_table *table)
{
    map_release(&table->stacks);
    table->records.count = 0;
}

void stack_table_print(struct stack_table *table)
{
    struct text *names = memory_new(map_count(&table->names), sizeof *names);

    MAP_FOR_EACH (frame_id, id, &table->names)
        names[*id] = map_key(id);
    MAP_FOR_EACH (struct decimal, sums, &table->stacks) {
        struct text key = map_key(sums);
        memcpy(add_record(table, (const void *)key.data, key.length / sizeof(frame_id)), sums,
               count_sums(table) * sizeof *sums);
    }
    map_release(&table->stacks);
    folded_writer_print(&(struct folded_output){names, map_count(&table->names),
                                                table->records.items, table->records.count,
                                                count_sums(table)});
    free(names);
}

void stack_table_release(struct stack_table *table)
{
    map_release(&table->names);
    map_release(&table->stacks);
    buffer_release(&table->name);
    free(table->records.items);
    arena_release(&table->record_arena);
    map_release(&table->sampled_hashes);
}
