/* The inlined calls and the source line at each sought address, from DWARF. */
#ifndef FOLD_SYMBOLS_INLINES_H
#define FOLD_SYMBOLS_INLINES_H

#include "filters/fold/elf/elf_file.h"
#include "filters/fold/symbols/sought.h"

struct source_line {
    const char *file; /* null if it is not known */
    uint64_t number;
};

struct inlined_call {
    const char *function; /* its linkage name, or else its plain name; null if it has neither */
    struct source_line site;
    struct inlined_call *caller; /* null if that is the real function */
    void *memo;                  /* for the user; null at first */
};

struct source_place {
    struct inlined_call *innermost; /* or null */
    struct source_line line;
};

/*
 * Fills a zeroed place for each address, as far as `uses`, a set of dwarf_use, ask. The results
 * last as long as both the arena and the file's DWARF do.
 */
void inlines_find(const struct elf_file *file, unsigned uses, const struct sought *sought,
                  struct source_place *places, struct arena *arena);

#endif
