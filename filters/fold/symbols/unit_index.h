/*
 * Tells from .debug_aranges which units hold no sought address. To ask a unit itself, libdw has to
 * read all its abbreviations, and libc has thousands of units.
 */
#ifndef FOLD_SYMBOLS_UNIT_INDEX_H
#define FOLD_SYMBOLS_UNIT_INDEX_H

#include <elfutils/libdw.h>

#include "common/base/map.h"
#include "filters/fold/symbols/sought.h"

struct unit_index {
    struct map is_sought; /* by the offset of a unit's entry */
};

void unit_index_init(struct unit_index *index, Dwarf *dwarf, const struct sought *sought);

/* False for a unit that the section does not list, as clang's are not. */
bool unit_index_rules_out(const struct unit_index *index, Dwarf_Die *unit);

void unit_index_release(struct unit_index *index);

#endif
