#include "common/stacks/stack_table.h"

#include "common/base/sort.h"
#include "common/io/output.h"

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

/* The base's sum, if there is one, follows the profile's. */
struct decimal *stack_table_weight(struct stack_table *table, const frame_id *frames, size_t depth)
{
    struct text key = {(const char *)frames, depth * sizeof *frames};
    return map_get(&table->stacks, key, (1 + table->has_base) * sizeof(struct decimal), NULL);
}

void stack_table_add(struct stack_table *table, const frame_id *frames, size_t depth,
                     const struct weights *weights, bool has_base)
{
    table->has_base = has_base;
    struct decimal *sums = stack_table_weight(table, frames, depth);

    decimal_add(&sums[0], weights->profile);
    if (has_base)
        decimal_add(&sums[1], weights->base);
}

void stack_table_clear(struct stack_table *table)
{
    map_release(&table->stacks);
}

/*
 * Stacks are sorted without being spelled out. Each name makes two tokens: with the ';' that
 * follows a caller, and bare as a leaf. Stacks sort as the lists of their tokens' ranks do.
 */
struct token {
    struct text text;
    uint32_t rank;
};

struct sortable {
    struct text ranks; /* big-endian, root first */
    const struct decimal *weight;
};

static struct text token_text(const void *token)
{
    return ((const struct token *)token)->text;
}

static struct text sortable_ranks(const void *sortable)
{
    return ((const struct sortable *)sortable)->ranks;
}

/* The caller's token of id n is at 2n, and the leaf's at 2n + 1. */
static struct token *make_tokens(const struct stack_table *table, struct arena *arena)
{
    struct token *tokens = arena_new(arena, 2 * map_count(&table->names) * sizeof *tokens);

    MAP_FOR_EACH (frame_id, id, &table->names) {
        struct text name = map_key(id);
        char *copy = memcpy(arena_new(arena, name.length + 1), name.data, name.length);
        copy[name.length] = ';';
        tokens[2 * (size_t)*id].text = (struct text){copy, name.length + 1};
        tokens[2 * (size_t)*id + 1].text = (struct text){copy, name.length};
    }
    return tokens;
}

/* Returns the tokens by rank. */
static void **rank_tokens(struct token *tokens, size_t count, struct arena *arena)
{
    void **ranked = arena_new(arena, count * sizeof *ranked);

    for (size_t i = 0; i < count; i++)
        ranked[i] = &tokens[i];
    sort_pointers_by_text(ranked, count, token_text);
    for (size_t i = 0; i < count; i++)
        ((struct token *)ranked[i])->rank = (uint32_t)i;
    return ranked;
}

static struct sortable *make_sortable(const struct decimal *weight, const struct token *tokens,
                                      struct arena *arena)
{
    struct text key = map_key(weight);
    const frame_id *frames = (const void *)key.data;
    size_t depth = key.length / sizeof *frames;
    struct sortable *sortable = arena_new(arena, sizeof *sortable + key.length);
    uint32_t *ranks = (void *)(sortable + 1);

    for (size_t i = 0; i < depth; i++)
        ranks[depth - 1 - i] = htobe32(tokens[2 * (size_t)frames[i] + (i == 0)].rank);
    *sortable = (struct sortable){{(const char *)ranks, key.length}, weight};
    return sortable;
}

static void print_stack(const struct sortable *stack, void *const *tokens_by_rank, bool has_base)
{
    struct buffer *out = output_buffer();
    const uint32_t *ranks = (const void *)stack->ranks.data;

    for (size_t i = 0; i < stack->ranks.length / sizeof *ranks; i++)
        buffer_add(out, token_text(tokens_by_rank[be32toh(ranks[i])]));
    for (size_t i = 1 + has_base; i--;) {
        buffer_add_byte(out, ' ');
        decimal_format(out, stack->weight[i]);
    }
    buffer_add_byte(out, '\n');
    output_drain();
}

void stack_table_print(const struct stack_table *table)
{
    struct arena arena = {0};
    struct token *tokens = make_tokens(table, &arena);
    void **tokens_by_rank = rank_tokens(tokens, 2 * map_count(&table->names), &arena);
    void **stacks = arena_new(&arena, map_count(&table->stacks) * sizeof *stacks);
    size_t count = 0;

    MAP_FOR_EACH (struct decimal, weight, &table->stacks)
        stacks[count++] = make_sortable(weight, tokens, &arena);
    sort_pointers_by_text(stacks, count, sortable_ranks);
    for (size_t i = 0; i < count; i++)
        print_stack(stacks[i], tokens_by_rank, table->has_base);
    arena_release(&arena);
}

void stack_table_release(struct stack_table *table)
{
    map_release(&table->names);
    map_release(&table->stacks);
    buffer_release(&table->name);
}
