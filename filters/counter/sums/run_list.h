/*
 * An observer that keeps every observation, in order, to print a row for each. They wait in a
 * spool, because the header depends on the labels of all.
 */
#ifndef COUNTER_SUMS_RUN_LIST_H
#define COUNTER_SUMS_RUN_LIST_H

#include "common/io/spool.h"
#include "filters/counter/sums/observer.h"

struct run_list {
    struct observer observer;
    ARRAY(void *) keys;  /* the observer's rows that have an observation, by number */
    struct buffer block; /* the latest observations */
    struct spool spool;
    ARRAY(struct extent) blocks; /* the earlier ones, in the spool */
};

void run_list_init(struct run_list *list);

/* `format` is that of table_start. */
void run_list_print(struct run_list *list, const struct labels *labels, int format);

void run_list_release(struct run_list *list);

#endif
