/* The CPU total and the item counters that a Hydro process prints amid its other output. */
#ifndef FOLD_OPERATORS_HYDRO_LOG_H
#define FOLD_OPERATORS_HYDRO_LOG_H

#include "common/base/map.h"

struct hydro_log {
    double cpu;        /* the last total, or NaN */
    struct map counts; /* the last uint64_t of each id */
};

struct hydro_log hydro_log_read(const char *name);

#endif
