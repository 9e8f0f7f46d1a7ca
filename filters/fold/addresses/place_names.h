/* Gives each place its frames, file by file, from whichever source of names the file has. */
#ifndef FOLD_ADDRESSES_PLACE_NAMES_H
#define FOLD_ADDRESSES_PLACE_NAMES_H

#include "filters/fold/addresses/places.h"
#include "filters/fold/symbols/kernel_symbols.h"

struct place_naming {
    struct kernel_symbols kernel;
    unsigned dwarf_uses; /* a set of dwarf_use */
    bool shows_addresses;
};

/* The frames last as long as `frames`, a map that starts zeroed. */
void place_names_find(struct places *places, struct file_search *search,
                      struct place_naming *naming, struct map *frames);

#endif
