#include "filters/fold/symbols/elf_symbols.h"

#include <limits.h>

struct symbol_table symbol_table_of(const struct elf_file *file, Elf_Scn *section)
{
    GElf_Shdr header;

    if (!section || !gelf_getshdr(section, &header))
        return (struct symbol_table){};
    struct text names = elf_section_bytes(elf_getscn(file->elf, header.sh_link));
    return (struct symbol_table){
        text_ends_with(names, TEXT("\0")) ? elf_getdata(section, nullptr) : nullptr, names};
}

const char *symbol_table_get(const struct symbol_table *table, size_t index, GElf_Sym *symbol)
{
    if (index > INT_MAX || !gelf_getsym(table->symbols, (int)index, symbol))
        return nullptr;
    return symbol->st_name < table->names.length ? table->names.data + symbol->st_name : "";
}

/* The end of a symbol's section if that holds code, or else 0. */
static uint64_t end_of_code(const struct elf_file *file, const GElf_Sym *symbol)
{
    GElf_Shdr header;

    if (!gelf_getshdr(elf_getscn(file->elf, symbol->st_shndx), &header))
        return 0;
    return header.sh_flags & SHF_EXECINSTR ? header.sh_addr + header.sh_size : 0;
}

/* Labels that mark kinds of instructions on Arm, or are the assembler's own, name no function. */
static bool is_label(const GElf_Sym *symbol, const char *name)
{
    return GELF_ST_TYPE(symbol->st_info) == STT_NOTYPE && *name && *name != '$' && *name != '.';
}

void elf_symbols_choose(const struct elf_file *file, struct symbol_choice *choice)
{
    Elf_Scn *section = elf_file_section(file, ".symtab", nullptr);
    struct symbol_table table =
        symbol_table_of(file, section ? section : elf_file_section(file, ".dynsym", nullptr));
    /* On 32-bit Arm, the lowest bit of a function's address picks the instruction set. */
    uint64_t address_mask = file->header.e_machine == EM_ARM ? ~UINT64_C(1) : UINT64_MAX;
    const char *name;
    GElf_Sym symbol;

    for (size_t i = 0; (name = symbol_table_get(&table, i, &symbol)); i++) {
        unsigned type = GELF_ST_TYPE(symbol.st_info), binding = GELF_ST_BIND(symbol.st_info);
        if (symbol.st_shndx == SHN_UNDEF || !symbol.st_name ||
            (type != STT_FUNC && type != STT_GNU_IFUNC && !is_label(&symbol, name)))
            continue;
        struct offered_symbol offer = {symbol.st_value & address_mask, symbol.st_size,
                                       symbol.st_size ? 0 : end_of_code(file, &symbol),
                                       binding == STB_WEAK    ? BINDING_WEAK
                                       : binding == STB_LOCAL ? BINDING_LOCAL
                                                              : BINDING_GLOBAL,
                                       name};
        if (offer.size || offer.limit)
            symbol_choice_offer(choice, &offer);
    }
    symbol_choice_settle(choice);
}
