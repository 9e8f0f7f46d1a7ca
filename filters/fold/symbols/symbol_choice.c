#include "filters/fold/symbols/symbol_choice.h"

#include "common/base/sort.h"

void symbol_choice_init(struct symbol_choice *choice, const struct sought *sought)
{
    *choice = (struct symbol_choice){sought, memory_new(sought->count, sizeof(void *))};
}

static struct text name_of(const struct offered_symbol *symbol)
{
    return (struct text){symbol->name, strcspn(symbol->name, "\t\n@")};
}

/* Positive if `a` starts later, or is the better of two aliases. */
static int compare_symbols(const void *left, const void *right)
{
    const struct offered_symbol *a = left, *b = right;

    if (a->start != b->start)
        return ORDER_OF(a->start, b->start);
    if (!a->size != !b->size)
        return ORDER_OF(a->size, b->size);
    if (a->binding != b->binding)
        return ORDER_OF(a->binding, b->binding);
    size_t a_underscores = strspn(a->name, "_"), b_underscores = strspn(b->name, "_");
    if (a_underscores != b_underscores)
        return ORDER_OF(b_underscores, a_underscores);
    struct text a_name = name_of(a), b_name = name_of(b);
    return a_name.length != b_name.length ? ORDER_OF(a_name.length, b_name.length)
                                          : text_compare(b_name, a_name);
}

void symbol_choice_offer(struct symbol_choice *choice, const struct offered_symbol *symbol)
{
    size_t index = sought_first_from(choice->sought, symbol->start);

    if (index == choice->sought->count)
        return;
    if (choice->sought->addresses[index] - symbol->start < symbol->size)
        *ARRAY_PUSH(&choice->covering) =
            memcpy(arena_new(&choice->store.arena, sizeof *symbol), symbol, sizeof *symbol);

    struct offered_symbol **nearest = &choice->nearest[index];
    if (!*nearest)
        *nearest = arena_new(&choice->store.arena, sizeof *symbol);
    else if (compare_symbols(symbol, *nearest) <= 0)
        return;
    **nearest = *symbol;
}

void symbol_choice_assign(struct symbol_choice *choice, uint64_t start, uint64_t size,
                          struct text name)
{
    size_t index = sought_first_from(choice->sought, start);

    if (index == choice->sought->count || choice->sought->addresses[index] - start >= size)
        return;
    struct text *copy = arena_new(&choice->store.arena, sizeof *copy);
    *copy = arena_copy(&choice->store.arena, name);
    ranges_set(&choice->store, &choice->names, start, size, copy);
}

/* Each name replaces those before it: inner symbols come after outer, and better after worse. */
void symbol_choice_settle(struct symbol_choice *choice)
{
    const struct offered_symbol *unsized = nullptr;

    for (size_t i = 0; i <= choice->sought->count; i++) {
        const struct offered_symbol *next =
            i < choice->sought->count ? choice->nearest[i] : nullptr;
        if (!next && i < choice->sought->count)
            continue;
        uint64_t end = !unsized ? 0 : MIN(unsized->limit, next ? next->start : UINT64_MAX);
        if (unsized && end > unsized->start)
            symbol_choice_assign(choice, unsized->start, end - unsized->start, name_of(unsized));
        unsized = next && !next->size ? next : nullptr;
    }
    sort_pointers(choice->covering.items, choice->covering.count, compare_symbols);
    for (size_t i = 0; i < choice->covering.count; i++) {
        const struct offered_symbol *symbol = choice->covering.items[i];
        symbol_choice_assign(choice, symbol->start, symbol->size, name_of(symbol));
    }
}

struct text symbol_choice_name(struct symbol_choice *choice, uint64_t address)
{
    struct range *found = &choice->latest_found;

    if (!found->last || address < found->start || address > found->last)
        *found = ranges_find(&choice->names, address);
    return found->value ? *(const struct text *)found->value : (struct text){};
}

void symbol_choice_release(struct symbol_choice *choice)
{
    free(choice->nearest);
    free(choice->covering.items);
    arena_release(&choice->store.arena);
}
