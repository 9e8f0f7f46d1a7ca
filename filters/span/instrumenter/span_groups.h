/* Sums up the spans that share their meta fields. */
#ifndef SPAN_INSTRUMENTER_SPAN_GROUPS_H
#define SPAN_INSTRUMENTER_SPAN_GROUPS_H

#include "filters/span/instrumenter/span_record.h"

struct parameter_sums {
    uint64_t count;
    int128 sum, max;
};

struct group_parameter {
    struct text name;
    struct parameter_sums values;
};

struct group {
    struct meta meta;
    int128 wall_ns, cpu_ns, enters;
    uint64_t spans;
    ARRAY(int128) counters;
    bool has_uneven_counters;
    struct memory_use memory;
    struct parameter_sums first, second; /* parameters, of the spans that have at least two */
    ARRAY(struct group_parameter *) latest_parameters; /* by position, to save look-ups */
};

/* A zeroed set of groups is empty. */
struct span_groups {
    struct map by_meta, parameters;
    struct map parameter_names; /* with no values */
    size_t most_counters;
    struct buffer key;
};

/* Returns false if a sum passes 128 bits. */
bool span_groups_add(struct span_groups *groups, const struct span_record *span);

/* NULL if no span of the group has that parameter. */
const struct parameter_sums *
span_groups_find_parameter(struct span_groups *groups, const struct group *group, struct text name);

/* Orders groups by name, target, module, file and line, for map_sorted. */
int group_compare_meta(const void *left, const void *right);

static inline double parameter_mean(const struct parameter_sums *sums)
{
    return (double)sums->sum / (double)sums->count;
}

/* A counter per second of CPU time. It is not finite if there was none. */
double group_counter_rate(const struct group *group, size_t counter);

void span_groups_release(struct span_groups *groups);

#endif
