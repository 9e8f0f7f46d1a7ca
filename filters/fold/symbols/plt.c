#include "filters/fold/symbols/plt.h"

#include "filters/fold/symbols/elf_symbols.h"

enum { USUAL_SIZE = 16, SHORT_SIZE = 8, ARM_INSTRUCTION = 4 };

/* An entry jumps through a slot, and the relocation of that slot names the function. */
struct entry {
    uint64_t start, size;
};

static uint32_t word_at(const char *bytes)
{
    uint32_t word;

    memcpy(&word, bytes, sizeof word);
    return le32toh(word);
}

/* The entry has jmp *slot(%rip), perhaps after endbr64 and a bnd prefix. */
static uint64_t find_x86_slot(struct text code, uint64_t address)
{
    const char *start = code.data;

    text_drop_prefix(&code, TEXT("\xf3\x0f\x1e\xfa"));
    text_drop_prefix(&code, TEXT("\xf2"));
    if (!text_drop_prefix(&code, TEXT("\xff\x25")) || code.length < sizeof(int32_t))
        return 0;
    return address + (uint64_t)(code.data - start) + sizeof(int32_t) +
           (uint64_t)(int32_t)word_at(code.data);
}

/* The entry has adrp x16, page and then ldr x17, [x16, offset]. */
static uint64_t find_arm_slot(struct text code, uint64_t address)
{
    if (code.length < 2 * sizeof(uint32_t))
        return 0;
    uint32_t adrp = word_at(code.data), ldr = word_at(code.data + sizeof adrp);
    if ((adrp & 0x9f00001f) != 0x90000010 || (ldr & 0xffc003ff) != 0xf9400211)
        return 0;
    uint64_t pages = (adrp >> 5 & 0x7ffff) << 2 | (adrp >> 29 & 3), sign = 1 << 20;
    return (((address >> 12) + (pages ^ sign) - sign) << 12) + (ldr >> 10 & 0xfff) * sizeof address;
}

/* A static program's table has no entry size. Its short entries are a jump and a nop. */
static bool has_short_entries(const GElf_Shdr *header, struct text code)
{
    enum { JUMP_SIZE = 6 };

    return header->sh_entsize == SHORT_SIZE ||
           (code.length >= SHORT_SIZE && text_starts_with(code, TEXT("\xff\x25")) &&
            text_starts_with(text_after(code, JUMP_SIZE), TEXT("\x66\x90")));
}

static void find_entries(const struct elf_file *file, const char *name, const struct sought *sought,
                         struct map *by_slot)
{
    GElf_Shdr header;
    Elf_Scn *section = elf_file_section(file, name, &header);
    bool is_arm = file->header.e_machine == EM_AARCH64;

    if (!section)
        return;
    struct text code = elf_section_bytes(section);
    uint64_t size = !is_arm && has_short_entries(&header, code) ? SHORT_SIZE : USUAL_SIZE;
    for (size_t i = sought_first_from(sought, header.sh_addr);
         i < sought->count && sought->addresses[i] - header.sh_addr < code.length; i++) {
        /* Entries on aarch64 have several sizes, so each instruction is tried as the first. */
        uint64_t step = is_arm ? ARM_INSTRUCTION : size;
        uint64_t last = (sought->addresses[i] - header.sh_addr) / step * step;
        for (uint64_t back = 0; back < size && back <= last; back += step) {
            uint64_t start = header.sh_addr + last - back;
            uint64_t slot =
                (is_arm ? find_arm_slot : find_x86_slot)(text_after(code, last - back), start);
            if (slot)
                *(struct entry *)map_get(by_slot, MAP_KEY(slot), sizeof(struct entry), nullptr) =
                    (struct entry){start, size};
        }
    }
}

/* A relocation with no symbol has the address of the function that picks an implementation. */
static const char *name_of_picker(const struct symbol_table *table, uint64_t address)
{
    const char *name, *best = nullptr;
    GElf_Sym symbol;

    for (size_t i = 0; (name = symbol_table_get(table, i, &symbol)); i++)
        if (GELF_ST_TYPE(symbol.st_info) == STT_GNU_IFUNC && symbol.st_value == address &&
            (!best || (*name != '_' && GELF_ST_BIND(symbol.st_info) != STB_WEAK) || *best == '_'))
            best = name;
    return best;
}

/* Returns how many of the slots have a relocation in the section. */
static size_t name_entries(const struct elf_file *file, const char *section,
                           const struct map *by_slot, struct symbol_choice *choice)
{
    Elf_Data *relocations = elf_getdata(elf_file_section(file, section, nullptr), nullptr);
    Elf_Scn *dynamic = elf_file_section(file, ".dynsym", nullptr);
    struct symbol_table table =
        symbol_table_of(file, dynamic ? dynamic : elf_file_section(file, ".symtab", nullptr));
    struct buffer name = {};
    size_t count = 0;
    GElf_Rela relocation;
    GElf_Sym symbol;

    for (int i = 0; gelf_getrela(relocations, i, &relocation); i++) {
        const struct entry *entry = map_find(by_slot, MAP_KEY(relocation.r_offset));
        if (!entry)
            continue;
        count++;
        size_t index = GELF_R_SYM(relocation.r_info);
        const char *function = index ? symbol_table_get(&table, index, &symbol)
                                     : name_of_picker(&table, (uint64_t)relocation.r_addend);
        if (!function || !*function)
            continue;
        buffer_set(&name, text_from(function));
        buffer_add(&name, TEXT("@plt"));
        symbol_choice_assign(choice, entry->start, entry->size, buffer_text(&name));
    }
    buffer_release(&name);
    return count;
}

void plt_assign_names(const struct elf_file *file, struct symbol_choice *choice)
{
    static const char *const tables[] = {".plt", ".plt.sec", ".plt.got", ".iplt"};
    struct map by_slot = {};

    if (file->header.e_machine != EM_X86_64 && file->header.e_machine != EM_AARCH64)
        return;
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        find_entries(file, tables[i], choice->sought, &by_slot);
    if (map_count(&by_slot) &&
        name_entries(file, ".rela.plt", &by_slot, choice) < map_count(&by_slot))
        name_entries(file, ".rela.dyn", &by_slot, choice);
    map_release(&by_slot);
}
