/* Picks the symbol of each sought address, from symbols that are offered in any order. */
#ifndef FOLD_SYMBOLS_SYMBOL_CHOICE_H
#define FOLD_SYMBOLS_SYMBOL_CHOICE_H

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "common/base/ranges.h"
#include "filters/fold/symbols/sought.h"

enum binding { BINDING_WEAK, BINDING_LOCAL, BINDING_GLOBAL };

struct offered_symbol {
    uint64_t start;
    uint64_t size; /* if 0, it reaches to the next symbol, but not to `limit` */
    uint64_t limit;
    enum binding binding;

    /* Ends in a NUL, TAB, newline or the @ of a version, and lasts until the choice is settled. */
    const char *name;
};

struct symbol_choice {
    const struct sought *sought;
    struct offered_symbol **nearest; /* for each address, the last since the one before */
    ARRAY(void *) covering;          /* the symbols with a size in which an address lies */
    struct range_store store;
    struct ranges names;
    struct range latest_found;
};

void symbol_choice_init(struct symbol_choice *choice, const struct sought *sought);

void symbol_choice_offer(struct symbol_choice *choice, const struct offered_symbol *symbol);

/* Gives a range a name at once, in the place of any that it had. */
void symbol_choice_assign(struct symbol_choice *choice, uint64_t start, uint64_t size,
                          struct text name);

/* Chooses among the symbols that have been offered. */
void symbol_choice_settle(struct symbol_choice *choice);

/* The name at any address that is sought, or an empty text. */
struct text symbol_choice_name(struct symbol_choice *choice, uint64_t address);

void symbol_choice_release(struct symbol_choice *choice);

#endif
