/* Names from the symbol table of an ELF file. */
#ifndef FOLD_SYMBOLS_ELF_SYMBOLS_H
#define FOLD_SYMBOLS_ELF_SYMBOLS_H

#include "filters/fold/elf/elf_file.h"
#include "filters/fold/symbols/symbol_choice.h"

struct symbol_table {
    Elf_Data *symbols;
    struct text names;
};

/* The table in a section, which may be null. */
struct symbol_table symbol_table_of(const struct elf_file *file, Elf_Scn *section);

/* Gets a symbol and returns its name, or null past the table's end. */
const char *symbol_table_get(const struct symbol_table *table, size_t index, GElf_Sym *symbol);

/* Settles the choice among the functions and labels of .symtab, or else of .dynsym. */
void elf_symbols_choose(const struct elf_file *file, struct symbol_choice *choice);

#endif
