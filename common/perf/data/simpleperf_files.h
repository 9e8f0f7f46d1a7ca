/* The symbols that simpleperf lists in a recording, for each file that it found samples in. */
#ifndef COMMON_PERF_DATA_SIMPLEPERF_FILES_H
#define COMMON_PERF_DATA_SIMPLEPERF_FILES_H

#include "common/perf/data/code_files.h"

void simpleperf_files_read(struct code_files *files, const struct container *container);

/* Adding this to an address in a map of a listed file gives the address among its symbols. */
uint64_t simpleperf_files_bias(const struct code_file *file, uint64_t map_start,
                               uint64_t map_offset);

#endif
