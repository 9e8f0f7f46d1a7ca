#include "filters/fold/symbols/split_unit.h"

#include <dwarf.h>

static const char *string_of(Dwarf_Die *entry, unsigned kind)
{
    Dwarf_Attribute attribute;

    return dwarf_formstring(dwarf_attr(entry, kind, &attribute));
}

/* `folder` is empty or absolute, or else starts from the file's own. */
static bool is_safe_to_open(const struct elf_file *file, const char *folder, const char *name)
{
    struct buffer path = {};
    struct stat status;

    if (*name != '/' && *folder != '/')
        elf_file_add_folder(file, &path);
    if (*name != '/')
        buffer_printf(&path, "%s/", folder);
    buffer_add_string(&path, name);
    bool is_safe = stat(buffer_string(&path), &status) != 0 || S_ISREG(status.st_mode);
    buffer_release(&path);
    return is_safe;
}

/* libdw looks beside the file and where the compiler ran, and would open whatever is there. */
bool split_unit_find(const struct elf_file *file, Dwarf_Die *skeleton, Dwarf_Die *split)
{
    const char *name = string_of(skeleton, DW_AT_dwo_name);
    const char *folder = string_of(skeleton, DW_AT_comp_dir);

    name = name ? name : string_of(skeleton, DW_AT_GNU_dwo_name);
    memory_check_errno();
    return name && is_safe_to_open(file, "", name) &&
           is_safe_to_open(file, folder ? folder : "", name) &&
           dwarf_cu_info(skeleton->cu, nullptr, nullptr, nullptr, split, nullptr, nullptr,
                         nullptr) == 0 &&
           split->addr;
}
