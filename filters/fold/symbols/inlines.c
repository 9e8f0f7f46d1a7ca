#include "filters/fold/symbols/inlines.h"

#include <dwarf.h>

#include "filters/fold/symbols/split_unit.h"
#include "filters/fold/symbols/unit_index.h"

enum { DEPTH_LIMIT = 1024 };

struct walk {
    Dwarf *dwarf;
    unsigned uses;
    const struct sought *sought;
    struct source_place *places;
    struct arena *arena;

    /* For each address, the entry of its unit, and then that of its function once it is found. */
    const void **owners;

    Dwarf_Die unit;
    size_t unfound; /* of the unit's addresses */
    bool is_thorough;
};

/* A function, or an inlined call. Few of those hold an address, so `call` is made only then. */
struct scope {
    Dwarf_Die *entry;
    const void *function;
    struct scope *caller;
    struct inlined_call *call;
};

/* The sought addresses that lie in an entry's ranges. */
struct covered {
    ptrdiff_t next_range;
    Dwarf_Addr base, end;
    size_t index;
};

/* Moves `index` to the next address. The first call gets a zeroed struct. */
static bool next_covered(const struct walk *walk, Dwarf_Die *entry, struct covered *covered)
{
    Dwarf_Addr start;

    covered->index++;
    while (covered->index >= walk->sought->count ||
           walk->sought->addresses[covered->index] >= covered->end) {
        covered->next_range =
            dwarf_ranges(entry, covered->next_range, &covered->base, &start, &covered->end);
        if (covered->next_range <= 0)
            return false;
        /* The linker leaves the code that it has discarded at 0. */
        covered->index = start ? sought_first_from(walk->sought, start) : walk->sought->count;
    }
    return true;
}

static size_t change_owner(struct walk *walk, Dwarf_Die *entry, const void *from)
{
    size_t count = 0;

    for (struct covered covered = {}; next_covered(walk, entry, &covered);) {
        if (walk->owners[covered.index] == from) {
            walk->owners[covered.index] = entry->addr;
            count++;
        }
    }
    return count;
}

static const char *name_of(Dwarf_Die *entry)
{
    static const unsigned kinds[] = {DW_AT_linkage_name, DW_AT_MIPS_linkage_name, DW_AT_name};
    const char *name = nullptr;
    Dwarf_Attribute attribute;

    for (size_t i = 0; i < COUNT_OF(kinds) && !name; i++)
        name = dwarf_formstring(dwarf_attr_integrate(entry, kinds[i], &attribute));
    return name;
}

static struct source_line site_of(struct walk *walk, Dwarf_Die *entry)
{
    Dwarf_Attribute attribute;
    Dwarf_Word file, line;
    Dwarf_Files *files;

    if (!(walk->uses & DWARF_FOR_LINES) ||
        dwarf_formudata(dwarf_attr(entry, DW_AT_call_file, &attribute), &file) != 0 ||
        dwarf_formudata(dwarf_attr(entry, DW_AT_call_line, &attribute), &line) != 0 ||
        dwarf_getsrcfiles(&walk->unit, &files, nullptr) != 0)
        return (struct source_line){};
    return (struct source_line){dwarf_filesrc(files, file, nullptr, nullptr), line};
}

// NOLINTNEXTLINE(misc-no-recursion): scopes nest at most DEPTH_LIMIT deep.
static struct inlined_call *call_of(struct walk *walk, struct scope *scope)
{
    if (scope->caller && !scope->call) {
        scope->call = arena_new(walk->arena, sizeof *scope->call);
        *scope->call = (struct inlined_call){name_of(scope->entry), site_of(walk, scope->entry),
                                             call_of(walk, scope->caller)};
    }
    return scope->call;
}

/* Returns the scope of an entry's children if they are worth a visit: `outer` or `inner`. */
static struct scope *enter(struct walk *walk, Dwarf_Die *entry, struct scope *outer,
                           struct scope *inner)
{
    switch (dwarf_tag(entry)) {
    case DW_TAG_subprogram: {
        size_t found = change_owner(walk, entry, walk->unit.addr);
        walk->unfound -= found;
        *inner = (struct scope){entry, found ? entry->addr : nullptr};
        return found || walk->is_thorough ? inner : nullptr;
    }
    case DW_TAG_inlined_subroutine:
        if (!outer->function)
            return nullptr;
        *inner = (struct scope){entry, outer->function, outer};
        for (struct covered covered = {}; next_covered(walk, entry, &covered);)
            if (walk->owners[covered.index] == outer->function)
                walk->places[covered.index].innermost = call_of(walk, inner);
        return inner;
    case DW_TAG_namespace:
    case DW_TAG_module:
    case DW_TAG_lexical_block:
    case DW_TAG_try_block:
    case DW_TAG_catch_block:
        return outer;
    default:
        return walk->is_thorough ? outer : nullptr;
    }
}

/*
 * Visits an entry's children, and returns the zero byte that ends them if it got there. The next
 * entry follows that byte, and libdw would read all the children again to find it.
 */
// NOLINTNEXTLINE(misc-no-recursion): the depth is limited.
static char *visit_children(struct walk *walk, Dwarf_Die *parent, struct scope *scope, int depth)
{
    Dwarf_Die entry, next;

    if (depth == DEPTH_LIMIT || dwarf_child(parent, &entry) != 0)
        return nullptr;
    for (; walk->unfound || scope->function; entry = next) {
        struct scope room, *inner = enter(walk, &entry, scope, &room);
        char *end = inner ? visit_children(walk, &entry, inner, depth + 1) : nullptr;
        if (!walk->unfound && !scope->function)
            break;
        if (end && dwarf_die_addr_die(walk->dwarf, end + 1, &next) && next.cu == entry.cu) {
            if (!end[1])
                return end + 1;
            continue;
        }
        int status = dwarf_siblingof(&entry, &next);
        if (status != 0)
            return status == 1 && next.addr && !*(char *)next.addr ? next.addr : nullptr;
    }
    return nullptr;
}

static void find_lines(struct walk *walk)
{
    int number;

    for (struct covered covered = {}; next_covered(walk, &walk->unit, &covered);) {
        if (walk->owners[covered.index] != walk->unit.addr)
            continue;
        Dwarf_Line *line = dwarf_getsrc_die(&walk->unit, walk->sought->addresses[covered.index]);
        if (dwarf_lineno(line, &number) == 0)
            walk->places[covered.index].line =
                (struct source_line){dwarf_linesrc(line, nullptr, nullptr), (unsigned)number};
    }
}

/* Most functions lie in namespaces, so types and other functions are entered only for the rest. */
static void find_calls(struct walk *walk, Dwarf_Die *root)
{
    walk->is_thorough = false;
    visit_children(walk, root, &(struct scope){}, 0);
    walk->is_thorough = true;
    visit_children(walk, root, &(struct scope){}, 0);
}

void inlines_find(const struct elf_file *file, unsigned uses, const struct sought *sought,
                  struct source_place *places, struct arena *arena)
{
    struct walk walk = {file->dwarf, uses,  sought,
                        places,      arena, memory_new(sought->count, sizeof *walk.owners)};
    Dwarf_CU *unit = nullptr;
    Dwarf_Die split;
    struct unit_index index;
    uint8_t type;

    unit_index_init(&index, file->dwarf, sought);
    while (dwarf_get_units(file->dwarf, unit, &unit, nullptr, &type, &walk.unit, nullptr) == 0) {
        if ((type != DW_UT_compile && type != DW_UT_skeleton) ||
            unit_index_rules_out(&index, &walk.unit) ||
            !(walk.unfound = change_owner(&walk, &walk.unit, nullptr)))
            continue;
        if (uses & DWARF_FOR_LINES)
            find_lines(&walk);
        if (uses & DWARF_FOR_INLINES && type == DW_UT_compile)
            find_calls(&walk, &walk.unit);
        else if (uses & DWARF_FOR_INLINES && split_unit_find(file, &walk.unit, &split))
            find_calls(&walk, &split);
    }
    memory_check_errno();
    unit_index_release(&index);
    free(walk.owners);
}
