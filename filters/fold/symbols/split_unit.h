/* Finds the .dwo file that holds the rest of a unit, for code built with -gsplit-dwarf. */
#ifndef FOLD_SYMBOLS_SPLIT_UNIT_H
#define FOLD_SYMBOLS_SPLIT_UNIT_H

#include "filters/fold/elf/elf_file.h"

/* Returns false if it is missing, or is of another build. */
bool split_unit_find(const struct elf_file *file, Dwarf_Die *skeleton, Dwarf_Die *split);

#endif
