/*
 * The lane model of one rank: at any time a worker or thread is in exactly one state. The model
 * adds nothing up. It tells an observer who did what, and when.
 */
#ifndef REC_TRACE_LANES_H
#define REC_TRACE_LANES_H

#include "filters/rec/trace/windows.h"

enum { LANE_STACK_LIMIT = 65536 };

/* A stay in one state, which one SetState or PushState began. */
struct visit {
    struct action *action; /* null for none */
    uint64_t line;         /* tells visits apart */
    bool is_counted;
};

/* One worker or thread. A lane is zeroed at the start of each rank, and must not move. */
struct lane {
    bool is_live;
    int64_t time;     /* the lane is charged up to this time */
    uint64_t elapsed; /* the time inside windows up to then */
    size_t next_stop;
    struct visit base, task;
    struct visit *running; /* null, &base, or &task once the base has moved on */
    ARRAY(struct visit) stack;
    void *user_data; /* for the observer */
};

/* Any function but `charge` and `end_rank` may be null. */
struct lane_observer {
    void *self;
    /* A visit began inside a window, or is about to be charged for the first time. */
    void (*count)(void *self, struct action *action);
    /* The visit gets the next `duration` of time in `windows` from lane->time on, never 0. */
    void (*charge)(void *self, struct lane *lane, const struct visit *visit, uint64_t duration,
                   struct windows *windows);
    /* A ProgEvent inside the time range. */
    void (*instant)(void *self, const struct record *record);
    /* Recording was off between two windows, or for part of a range that the user chose. */
    void (*unrecorded)(void *self, struct period period);
    /* The rank's first start has turned up, so all that was counted and charged in it is void. */
    void (*forget)(void *self);
    /* `operand` counts the files from 0. */
    void (*end_rank)(void *self, size_t operand);
};

struct stop {
    int64_t time;
    uint64_t line;
    int64_t restart; /* the time of a start that follows this stop directly, or NEVER */
};

struct lanes {
    const struct lane_observer *observer;
    const char *file; /* for messages */

    struct windows windows;
    ARRAY(struct stop) stops;
    ARRAY(struct lane *) live;
    struct map unknown_actions;
    bool has_charged; /* anything, in any rank */
    uint64_t orphan_pops, first_orphan_line;
    const char *first_orphan_file;
};

static inline struct lanes lanes_new(const struct lane_observer *observer)
{
    return (struct lanes){.observer = observer};
}

/* Stops come in order, and before any record that follows them in time. */
void lanes_add_stop(struct lanes *lanes, const struct record *stop);

/* Notes that recording went on again after the latest stop, if there is one. */
void lanes_add_start(struct lanes *lanes, int64_t time);

/* Drops the windows and all that was charged. No lane may have reached the next window. */
void lanes_forget(struct lanes *lanes);

/* Charges the lane up to the record, which is no ProgEvent, and then applies that. */
void lanes_apply(struct lanes *lanes, struct lane *lane, const struct record *record);

/* Charges every lane up to `time`, and drops the lanes and stops. */
void lanes_end_rank(struct lanes *lanes, int64_t time);

void lanes_release(struct lanes *lanes);

#endif
