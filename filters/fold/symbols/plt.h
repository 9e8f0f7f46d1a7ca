/* Names the entries of a procedure linkage table, on x86-64 and aarch64, as function@plt. */
#ifndef FOLD_SYMBOLS_PLT_H
#define FOLD_SYMBOLS_PLT_H

#include "filters/fold/elf/elf_file.h"
#include "filters/fold/symbols/symbol_choice.h"

void plt_assign_names(const struct elf_file *file, struct symbol_choice *choice);

#endif
