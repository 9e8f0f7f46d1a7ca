/* The reader of state tables, as rec-states and StarPU's script write them. */
#ifndef REC_EFFICIENCY_STATE_TABLE_H
#define REC_EFFICIENCY_STATE_TABLE_H

#include "common/base/map.h"
#include "common/number/decimal.h"

enum time_kind { RUNTIME_TIME, TASK_TIME, IDLE_TIME, SCHEDULING_TIME, TIME_KIND_COUNT };

/* The times of one run, from which its efficiencies are worked out. */
struct state_times {
    struct decimal milliseconds[TIME_KIND_COUNT];
    bool has_worker_column;
    size_t worker_count;     /* 0 without that column */
    struct decimal makespan; /* the greatest sum of the four times of one worker */
    double balance;          /* a worker's mean task time over the greatest, or NaN */
};

/*
 * A file with no such table ends the run. Unless `task_names` is null, the names of the tasks but
 * [unknown] become its keys.
 */
struct state_times state_table_read(const char *file, bool skip_bad, struct map *task_names);

#endif
