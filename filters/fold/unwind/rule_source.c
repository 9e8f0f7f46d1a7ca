#include "filters/fold/unwind/rule_source.h"

#include "common/perf/dso.h"

const struct elf_file *rule_source_code(struct rule_source *source, struct file_search *search,
                                        const struct code_file *file)
{
    if (!source->is_opened && file->type == FILE_ELF &&
        file_search_code(search, file, &source->code) == FINDING_SAME) {
        elf_file_close_fd(&source->code);
        if (!source->code.is_debug_only)
            source->eh_frame = dwarf_getcfi_elf(source->code.elf);
    }
    source->is_opened = true;
    return source->code.elf ? &source->code : nullptr;
}

static void open_debug_frame(struct rule_source *source, struct file_search *search,
                             const struct code_file *file)
{
    struct elf_file *debug =
        file_search_section(search, file, &source->code, ".debug_frame", &source->debug);

    source->has_sought_debug_frame = true;
    for (size_t i = 0; i < source->debug.list.count; i++)
        elf_file_close_fd(&source->debug.list.items[i]);
    if (debug)
        source->debug_frame = dwarf_getcfi(elf_file_begin_dwarf(debug, DWARF_FOR_FRAMES));
}

static const struct rule *look_up(Dwarf_CFI *table, uint64_t address, const struct machine *machine,
                                  struct map *rules)
{
    Dwarf_Frame *frame;
    const struct rule *rule = nullptr;

    if (table && dwarf_cfi_addrframe(table, address, &frame) == 0) {
        rule = rule_from_frame(frame, machine, rules);
        free(frame);
    }
    memory_check_errno();
    return rule;
}

const struct rule *rule_source_find(struct rule_source *source, struct file_search *search,
                                    const struct code_file *file, uint64_t offset,
                                    const struct machine *machine, struct map *rules)
{
    enum { ENTRY_SIZE = 64 };
    static const struct rule missing = {RULE_MISSING}, root = {RULE_ROOT};
    uint64_t address;

    if (file->type == FILE_SYMBOL_MAP)
        return rule_from_frame_pointer(machine, rules);
    const struct elf_file *code = rule_source_code(source, search, file);
    if (!code || code->header.e_machine != machine->elf_machine ||
        !elf_file_address(code, file, offset, &address))
        return &missing;

    const struct rule *rule = look_up(source->eh_frame, address, machine, rules);
    if (!rule && !source->has_sought_debug_frame)
        open_debug_frame(source, search, file);
    if (!rule)
        rule = look_up(source->debug_frame, address, machine, rules);
    if (rule)
        return rule;
    if (dso_is_jit(file->path))
        return rule_from_frame_pointer(machine, rules);
    /* The few instructions at which the dynamic linker starts have no such information. */
    bool is_entry = code->header.e_entry && address - code->header.e_entry < ENTRY_SIZE;
    return is_entry ? &root : &missing;
}

void rule_source_close(struct rule_source *source)
{
    dwarf_cfi_end(source->eh_frame);
    debug_files_close(&source->debug);
    elf_file_close(&source->code);
}
