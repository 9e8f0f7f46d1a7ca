/* The processes of a recording, and the code that each has mapped as the records go by. */
#ifndef COMMON_PERF_DATA_PROCESSES_H
#define COMMON_PERF_DATA_PROCESSES_H

#include "common/perf/data/code_files.h"
#include "common/perf/data/ranges.h"
#include "common/perf/data/records.h"

struct mapping {
    struct code_file *file;
    uint64_t bias; /* see code_file_bias */
    bool is_jit;   /* simpleperf made up the map for code that was compiled at run time */
};

struct processes {
    struct map *files;
    struct map by_pid; /* ranges of mappings */
    struct range_store store;
    struct recent_map *recent;
    uint64_t change_count;
};

void processes_init(struct processes *processes, struct map *files);

/* Takes in a record of a map or a fork, and ignores any other. */
void processes_learn(struct processes *processes, struct record *record);

/* NULL where nothing is mapped. */
const struct mapping *processes_find_map(struct processes *processes, uint32_t pid,
                                         uint64_t address);

void processes_release(struct processes *processes);

#endif
