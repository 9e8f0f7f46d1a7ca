/* What efficiencies are made of: the times in a table of rec-states or of StarPU's script. */
#ifndef REC_STATE_TABLE_H
#define REC_STATE_TABLE_H

#include "common/number/decimal.h"

enum time_kind { RUNTIME_TIME, TASK_TIME, IDLE_TIME, SCHEDULING_TIME, TIME_KIND_COUNT };

struct state_times {
    struct decimal milliseconds[TIME_KIND_COUNT];
    bool has_workers; /* a Worker column, that is */
    double balance;   /* mean over greatest task time of a worker, or NaN */
};

/* A file with no such table ends the run. */
struct state_times state_table_read(const char *file, bool skip_bad);

#endif
