/*
 * Puts records into the order of their times.
 *
 * perf empties the buffer of each CPU in turn, so a file is a series of sorted runs, and these are
 * merged. After each turn of all CPUs, a round, no record can still come that is older than the
 * latest of the round before.
 */
#ifndef COMMON_PERF_DATA_RECORD_ORDER_H
#define COMMON_PERF_DATA_RECORD_ORDER_H

#include "common/perf/data/events.h"

/* Records that lie one after another, and whose times never fall. */
struct record_run {
    uint64_t time; /* of the record at `start` */
    uint64_t serial;
    struct spool *spool;
    uint64_t start, end;
};

struct record_order {
    struct events *events;
    const char *file;
    ARRAY(struct record_run) heap; /* the earliest is first */
    struct record_run growing;
    uint64_t growing_until; /* the time of that run's last record */
    uint64_t latest, latest_of_last_round, release_limit;
    bool is_releasing;

    /* Records that have no home are copied. The rounds take turns at these two. */
    struct spool copies[2];
    unsigned turn;
    uint64_t bytes_held_at_home;
};

void record_order_init(struct record_order *order, struct events *events, const char *file);

/* Call this, and the next two, only once record_order_take has returned false. */
void record_order_add(struct record_order *order, const struct record *record, uint64_t time);

void record_order_end_round(struct record_order *order);

/* No more records will come. */
void record_order_end(struct record_order *order);

/* Takes the earliest record if it is safe to release. It lasts until the next call. */
bool record_order_take(struct record_order *order, struct record *record);

void record_order_release(struct record_order *order);

#endif
