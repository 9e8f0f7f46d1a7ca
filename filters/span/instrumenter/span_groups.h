/* Sums up the spans that share their meta fields. */
#ifndef SPAN_INSTRUMENTER_SPAN_GROUPS_H
#define SPAN_INSTRUMENTER_SPAN_GROUPS_H

#include "common/base/map.h"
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
    int128 wall_ns, cpu_ns, enters;
    uint64_t spans;
    bool has_uneven_counters;
    struct memory_use memory;
    ARRAY(int128) counters;
    ARRAY(struct group_parameter) parameters; /* sorted by name */
    struct parameter_sums first, second;      /* parameters, of the spans that have at least two */
    struct meta meta;
};

/* A zeroed set of groups is empty. */
struct span_groups {
    struct map by_meta;
    struct map parameter_names; /* with no values */
    size_t most_counters;
    struct buffer key;
};

/* The group of that meta, which is added if it is new. */
struct group *span_groups_find(struct span_groups *groups, const struct meta *meta);

/* Fetches what span_groups_add needs of several groups, so that they wait for memory together. */
void span_groups_prefetch(struct group *const *groups, size_t count);

/* Returns false if a sum passes 128 bits. */
bool span_groups_add(struct span_groups *groups, struct group *group,
                     const struct span_record *span);

/* A counter or parameter is two cells in every row, so a short file could make a vast table. */
static inline bool span_groups_are_too_wide(const struct span_groups *groups)
{
    enum { COLUMN_PAIR_LIMIT = 4096 };
    return groups->most_counters + map_count(&groups->parameter_names) > COLUMN_PAIR_LIMIT;
}

/* null if no span of the group has that parameter. */
const struct parameter_sums *group_find_parameter(const struct group *group, struct text name);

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
