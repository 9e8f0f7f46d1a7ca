/* The files that a simpleperf recording ran code from, with their symbols. */
#ifndef CFG_SIMPLEPERF_SIMPLEPERF_FILES_H
#define CFG_SIMPLEPERF_SIMPLEPERF_FILES_H

#include "filters/cfg/profile/profile.h"
#include "filters/cfg/simpleperf/perf_data.h"
#include "filters/cfg/simpleperf/ranges.h"

struct code_file {
    enum code_kind kind;
    bool is_elf;
    uint64_t min_vaddr, min_vaddr_offset;
    struct ranges symbols; /* in compiled code only */
};

/* It starts zeroed. */
struct simpleperf_files {
    struct map by_path;
    struct range_store store;
};

/* Refuses a recording that has no symbols. */
void simpleperf_files_read(struct simpleperf_files *files, const struct perf_data *data,
                           struct profile *profile);

/* The file at a path, with no symbols if the recording does not list it. */
struct code_file *simpleperf_files_get(struct simpleperf_files *files, struct text path);

/* What makes an address among the file's symbols of one in a map of it, when added. */
uint64_t code_file_bias(const struct code_file *file, uint64_t map_start, uint64_t map_offset);

void simpleperf_files_release(struct simpleperf_files *files);

#endif
