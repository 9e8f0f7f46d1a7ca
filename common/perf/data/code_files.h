/* The files that a recording ran code from, with the symbols that simpleperf lists for them. */
#ifndef COMMON_PERF_DATA_CODE_FILES_H
#define COMMON_PERF_DATA_CODE_FILES_H

#include "common/base/map.h"
#include "common/base/memory.h"
#include "common/perf/data/container.h"

/* These are simpleperf's numbers. */
enum listed_type { LISTED_KERNEL, LISTED_MODULE, LISTED_ELF, LISTED_DEX, LISTED_SYMBOL_MAP };

struct listed_symbol {
    struct text name;
    uint64_t start, length;
};

struct code_file {
    struct text path;
    uint64_t type, min_vaddr, min_vaddr_offset;
    ARRAY(struct listed_symbol) symbols;
    void *memo; /* for the user of the recording; NULL at first */
};

/* Fills a zeroed map with the files that the recording lists. */
void code_files_read(struct map *files, const struct container *container);

/* The file at a path, with no symbols if the recording does not list it. */
struct code_file *code_files_get(struct map *files, struct text path);

/* Adding this to an address in a map of the file gives the address among its symbols. */
uint64_t code_file_bias(const struct code_file *file, uint64_t map_start, uint64_t map_offset);

void code_files_release(struct map *files);

#endif
