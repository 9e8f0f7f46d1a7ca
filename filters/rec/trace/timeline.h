/* A trace as intervals: who ran what, and when. */
#ifndef REC_TRACE_TIMELINE_H
#define REC_TRACE_TIMELINE_H

#include "filters/rec/trace/trace.h"

/* A worker or thread of one rank. */
struct timeline_lane {
    int64_t rank, worker, thread; /* the thread is good only for NO_WORKER */
    uint64_t number;              /* from 1, through all ranks */
    void *user_data;              /* for the writer */
};

/* A longest stretch that is charged to one SetState or PushState. */
struct interval {
    struct timeline_lane *lane;
    struct action *action; /* its user_data is the writer's */
    int64_t start;
    uint64_t duration; /* above 0 */
};

/* A form of output. Any function but `interval` may be NULL. */
struct timeline_writer {
    void *self;
    void (*interval)(void *self, const struct interval *interval);
    void (*instant)(void *self, int64_t rank, const struct record *record);
    void (*unrecorded)(void *self, int64_t rank, int64_t from, int64_t to);
};

/* The same as trace_replay, for a range that is chosen. One lane's intervals come in time order. */
void timeline_replay(struct trace *trace, const struct cli_arguments *arguments,
                     struct time_range range, const struct timeline_writer *writer);

#endif
