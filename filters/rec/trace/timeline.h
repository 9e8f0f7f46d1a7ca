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

/* An unbroken stretch that is charged to one SetState or PushState. */
struct interval {
    struct timeline_lane *lane;
    struct action *action; /* its user_data is the writer's */
    struct period period;  /* it is not empty */
};

/* A form of output. Any function but `interval` may be null. */
struct timeline_writer {
    void *self;
    void (*interval)(void *self, const struct interval *interval);
    void (*instant)(void *self, int64_t rank, const struct record *record);
    void (*unrecorded)(void *self, struct period period);
    /*
     * The rank's first start has turned up, so its intervals up to now are void. A writer that
     * lacks this function gets no interval before it is sure.
     */
    void (*forget)(void *self);
    void (*end_rank)(void *self, size_t operand);
    /* Returns how many low bits of a time are too fine for the writer; see windows_take_period. */
    unsigned (*grain)(void *self);
    bool wants_only_workers;
};

/* Like trace_replay. The intervals of one lane come in the order of time. */
void timeline_replay(struct trace *trace, const struct cli_arguments *arguments,
                     struct time_range range, const struct timeline_writer *writer);

#endif
