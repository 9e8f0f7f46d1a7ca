/* The CPU total and the item counters that a Hydro process prints amid its other output. */
#ifndef FOLD_OPERATORS_HYDRO_LOG_H
#define FOLD_OPERATORS_HYDRO_LOG_H

#include "common/base/map.h"

struct hydro_log {
    double cpu;        /* the last total that was printed, or NaN */
    struct map counts; /* the last count of each operator id, as a uint64_t */
};

struct hydro_log hydro_log_read(const char *name);

#endif
