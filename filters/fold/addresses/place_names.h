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

/* The frames of a place: inlined functions first, and the real one last. */
struct place_name {
    struct perf_frame **frames;
    size_t frame_count;
    struct placed_file *lacking; /* its file, if that has no symbol for it; or else null */
};

struct place_names {
    ARRAY(struct place_name) list;
    uint32_t *index_by_place; /* neighbours in a function mostly share a name */
    struct map frames;
};

void place_names_find(struct place_names *names, struct places *places, struct file_search *search,
                      struct place_naming *naming);

void place_names_release(struct place_names *names);

#endif
