/* Names from a perf-PID.map, in which a runtime lists the code that it has generated. */
#ifndef FOLD_SYMBOLS_JIT_MAP_H
#define FOLD_SYMBOLS_JIT_MAP_H

#include "filters/fold/symbols/symbol_choice.h"

/* The last entry for an address wins. Returns false if the path is no file that can be read. */
bool jit_map_assign_names(const char *path, struct symbol_choice *choice);

#endif
