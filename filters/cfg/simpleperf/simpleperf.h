/* Reads the perf.data that simpleperf record writes. Nothing in it is trusted. */
#ifndef CFG_SIMPLEPERF_SIMPLEPERF_H
#define CFG_SIMPLEPERF_SIMPLEPERF_H

#include "common/io/input.h"
#include "filters/cfg/profile/profile.h"

#define SIMPLEPERF_MAGIC TEXT("PERFILE2")

/* No line of the input has been taken. */
void simpleperf_read(struct profile *profile, struct input *input);

#endif
