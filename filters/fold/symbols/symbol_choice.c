#include "filters/fold/symbols/symbol_choice.h"

#include "common/base/sort.h"

struct nearest_symbol {
    bool is_present, has_size;
    uint64_t start, limit;
    enum binding binding;
    struct buffer name; /* only if it has no size */
};

struct covering_symbol {
    uint64_t start, size;
    enum binding binding;
    struct text name;
};

void symbol_choice_init(struct symbol_choice *choice, struct sought sought)
{
    *choice = (struct symbol_choice){sought, memory_new(sought.count, sizeof *choice->nearest)};
}

static bool is_underscore(char byte)
{
    return byte == '_';
}

/* Positive if the first of two aliases is the better name. */
static int compare_aliases(enum binding a_binding, struct text a, enum binding b_binding,
                           struct text b)
{
    size_t a_underscores = text_take_while(&a, is_underscore).length;
    size_t b_underscores = text_take_while(&b, is_underscore).length;

    if (a_binding != b_binding)
        return ORDER_OF(a_binding, b_binding);
    if (a_underscores != b_underscores)
        return ORDER_OF(b_underscores, a_underscores);
    return ORDER_OF(a.length, b.length);
}

static struct text name_of(const struct offered_symbol *symbol)
{
    return (struct text){symbol->name, strcspn(symbol->name, "\t\n@")};
}

/* In a sorted table, most symbols come before the same address as the one before them. */
static size_t find_index(struct symbol_choice *choice, uint64_t start)
{
    const uint64_t *addresses = choice->sought.addresses;
    size_t index = choice->latest_index;

    if ((index < choice->sought.count && addresses[index] < start) ||
        (index && addresses[index - 1] >= start))
        index = choice->latest_index = sought_first_from(choice->sought, start);
    return index;
}

static bool is_nearer(const struct offered_symbol *symbol, const struct nearest_symbol *nearest)
{
    if (!nearest->is_present || symbol->start != nearest->start)
        return !nearest->is_present || symbol->start > nearest->start;
    return !nearest->has_size &&
           (symbol->size || compare_aliases(symbol->binding, name_of(symbol), nearest->binding,
                                            buffer_text(&nearest->name)) > 0);
}

void symbol_choice_offer(struct symbol_choice *choice, const struct offered_symbol *symbol)
{
    size_t index = find_index(choice, symbol->start);

    if (index == choice->sought.count)
        return;
    if (choice->sought.addresses[index] - symbol->start < symbol->size) {
        struct covering_symbol *kept = arena_new(&choice->store.arena, sizeof *kept);
        *kept =
            (struct covering_symbol){symbol->start, symbol->size, symbol->binding, name_of(symbol)};
        *ARRAY_PUSH(&choice->covering) = kept;
    }
    struct nearest_symbol *nearest = &choice->nearest[index];
    if (!is_nearer(symbol, nearest))
        return;
    *nearest = (struct nearest_symbol){true,          symbol->size,    symbol->start,
                                       symbol->limit, symbol->binding, nearest->name};
    if (!symbol->size)
        buffer_set(&nearest->name, name_of(symbol));
}

void symbol_choice_assign(struct symbol_choice *choice, uint64_t start, uint64_t size,
                          struct text name)
{
    size_t index = find_index(choice, start);

    if (index == choice->sought.count || choice->sought.addresses[index] - start >= size)
        return;
    struct text *copy = arena_new(&choice->store.arena, sizeof *copy);
    *copy = arena_copy(&choice->store.arena, name);
    ranges_set(&choice->store, &choice->names, start, size, copy);
}

/* Later ones are to replace earlier ones: inner symbols come after outer, better after worse. */
static int compare_covering(const void *left, const void *right)
{
    const struct covering_symbol *a = left, *b = right;
    int order = a->start != b->start ? ORDER_OF(a->start, b->start)
                                     : compare_aliases(a->binding, a->name, b->binding, b->name);

    return order ? order : text_compare(b->name, a->name);
}

void symbol_choice_settle(struct symbol_choice *choice)
{
    const struct nearest_symbol *before = NULL;

    for (size_t i = 0; i < choice->sought.count; i++) {
        const struct nearest_symbol *nearest = &choice->nearest[i];
        if (!nearest->is_present)
            continue;
        if (before && !before->has_size && before->limit > nearest->start)
            ranges_set(&choice->store, &choice->names, nearest->start,
                       before->limit - nearest->start, NULL);
        if (!nearest->has_size && nearest->limit > nearest->start)
            symbol_choice_assign(choice, nearest->start, nearest->limit - nearest->start,
                                 buffer_text(&nearest->name));
        before = nearest;
    }
    sort_pointers(choice->covering.items, choice->covering.count, compare_covering);
    for (size_t i = 0; i < choice->covering.count; i++) {
        const struct covering_symbol *symbol = choice->covering.items[i];
        symbol_choice_assign(choice, symbol->start, symbol->size, symbol->name);
    }
}

struct text symbol_choice_name(const struct symbol_choice *choice, uint64_t address)
{
    const struct text *name = ranges_find(&choice->names, address).value;

    return name ? *name : TEXT("");
}

void symbol_choice_release(struct symbol_choice *choice)
{
    for (size_t i = 0; i < choice->sought.count; i++)
        buffer_release(&choice->nearest[i].name);
    free(choice->nearest);
    free(choice->covering.items);
    arena_release(&choice->store.arena);
}
