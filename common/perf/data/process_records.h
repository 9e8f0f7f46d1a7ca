/* Reads the records that tell of threads, processes and their maps. */
#ifndef COMMON_PERF_DATA_PROCESS_RECORDS_H
#define COMMON_PERF_DATA_PROCESS_RECORDS_H

#include "common/perf/data/processes.h"

/*
 * Takes in a record of a map, a comm, a fork, an exit or a kernel symbol, and ignores any other.
 * Pointers to threads, processes and mappings do not last past it.
 */
void process_records_learn(struct processes *processes, struct record *record);

#endif
