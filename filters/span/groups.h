/* The sums of the spans that share their meta fields. */
#ifndef SPAN_GROUPS_H
#define SPAN_GROUPS_H

#include "filters/span/span.h"

struct statistic {
    uint64_t count;
    int128 sum, max;
};

struct group_parameter {
    struct text name;
    struct statistic values;
};

struct group {
    struct meta meta;
    int128 wall_ns, cpu_ns, enters;
    uint64_t spans;
    ARRAY(int128) counters;
    bool has_uneven_counters;
    struct memory_use memory;
    struct statistic first, second; /* parameters, of the spans that have at least two */
    ARRAY(struct group_parameter *) latest_parameters; /* by position, to save look-ups */
};

/* They start zeroed. */
struct groups {
    struct map by_meta, parameters;
    struct map parameter_names; /* with no values */
    size_t most_counters;
    struct buffer key;
};

/* Returns false if a sum passes 128 bits. */
bool groups_add(struct groups *groups, const struct span *span);

/* NULL if no span of the group has that parameter. */
const struct statistic *groups_find_parameter(struct groups *groups, const struct group *group,
                                              struct text name);

/* Meta order, for map_sorted. */
int group_compare_meta(const void *left, const void *right);

static inline double statistic_mean(const struct statistic *statistic)
{
    return (double)statistic->sum / (double)statistic->count;
}

/* A counter per second of CPU time. It is not finite if there was none. */
double group_counter_rate(const struct group *group, size_t counter);

void groups_release(struct groups *groups);

#endif
