#include "filters/span/instrumenter/span_groups.h"

#include <stdckdint.h>

/* How a group's key starts. Its texts follow. */
struct key_head {
    uint32_t lengths[META_TEXT_COUNT];
    uint64_t present, line;
};

/* Points a copy of `meta` into the key. */
static struct meta meta_in_key(struct meta meta, struct text key)
{
    key = text_after(key, sizeof(struct key_head));
    for (size_t i = 0; i < META_TEXT_COUNT; i++) {
        if (meta.texts[i].data)
            meta.texts[i].data = key.data;
        key = text_after(key, meta.texts[i].length);
    }
    return meta;
}

struct group *span_groups_find(struct span_groups *groups, const struct meta *meta)
{
    struct key_head head = {.present = meta->has_line, .line = meta->line};
    bool added;

    for (size_t i = 0; i < META_TEXT_COUNT; i++) {
        head.lengths[i] = (uint32_t)meta->texts[i].length;
        head.present = head.present << 1 | (meta->texts[i].data != nullptr);
    }
    buffer_set(&groups->key, MAP_KEY(head));
    for (size_t i = 0; i < META_TEXT_COUNT; i++)
        buffer_add(&groups->key, meta->texts[i]);
    struct group *group =
        map_get(&groups->by_meta, buffer_text(&groups->key), sizeof *group, &added);
    if (added)
        group->meta = meta_in_key(*meta, map_key(group));
    return group;
}

/* A group's arrays lie beside it in the arena: they are small, and are read at random. */
static void *enlarge(struct span_groups *groups, const void *items, size_t *capacity, size_t wanted,
                     size_t size)
{
    size_t old_size = *capacity * size;

    *capacity = MAX(wanted, 2 * *capacity);
    void *larger = arena_new(&groups->by_meta.arena, *capacity * size);
    return old_size ? memcpy(larger, items, old_size) : larger;
}

#define RESERVE(groups, array, wanted)                                                             \
    if ((wanted) > (array)->capacity)                                                              \
    (array)->items =                                                                               \
        enlarge(groups, (array)->items, &(array)->capacity, wanted, sizeof *(array)->items)

static void add_counters(struct span_groups *groups, struct group *group,
                         const struct span_record *span)
{
    group->has_uneven_counters |= group->spans && span->counters.count != group->counters.count;
    RESERVE(groups, &group->counters, span->counters.count);
    group->counters.count = MAX(group->counters.count, span->counters.count);
    groups->most_counters = MAX(groups->most_counters, span->counters.count);
    for (size_t i = 0; i < span->counters.count; i++)
        group->counters.items[i] += span->counters.items[i];
}

/* Returns whether the group has that parameter, and gives the place where it is or belongs. */
static bool locate_parameter(const struct group *group, struct text name, size_t *place)
{
    size_t low = 0, high = group->parameters.count;

    while (low < high) {
        *place = (low + high) / 2;
        int order = text_compare(group->parameters.items[*place].name, name);
        if (!order)
            return true;
        *(order < 0 ? &low : &high) = *place + (order < 0);
    }
    *place = low;
    return false;
}

static struct parameter_sums *get_parameter(struct span_groups *groups, struct group *group,
                                            struct text name)
{
    size_t place;

    if (!locate_parameter(group, name, &place)) {
        RESERVE(groups, &group->parameters, group->parameters.count + 1);
        struct group_parameter *added = &group->parameters.items[place];
        memmove(added + 1, added, (group->parameters.count++ - place) * sizeof *added);
        *added = (struct group_parameter){map_intern(&groups->parameter_names, name)};
    }
    return &group->parameters.items[place].values;
}

static bool add_value(struct parameter_sums *sums, int128 value)
{
    sums->max = sums->count++ ? MAX(sums->max, value) : value;
    return !ckd_add(&sums->sum, sums->sum, value);
}

static bool add_parameters(struct span_groups *groups, struct group *group,
                           const struct span_record *span)
{
    const struct span_parameter *given = span->parameters.items;

    for (size_t i = 0; i < span->parameters.count && !span_groups_are_too_wide(groups); i++)
        if (!add_value(get_parameter(groups, group, given[i].name), given[i].value))
            return false;
    return span->parameters.count < 2 ||
           (add_value(&group->first, given[0].value) && add_value(&group->second, given[1].value));
}

INLINE void prefetch(const void *start, size_t size)
{
    enum { CACHE_LINE = 64, MOST_BYTES = 6 * CACHE_LINE };

    for (size_t at = 0; size && at < MIN(size + CACHE_LINE - 1, MOST_BYTES); at += CACHE_LINE)
        __builtin_prefetch((const char *)start + MIN(at, size - 1));
}

void span_groups_prefetch(struct group *const *groups, size_t count)
{
    for (size_t i = 0; i < count; i++)
        prefetch(groups[i], offsetof(struct group, first));
    for (size_t i = 0; i < count; i++) {
        const struct group *group = groups[i];

        prefetch(group->counters.items, group->counters.count * sizeof *group->counters.items);
        if (group->parameters.count) {
            prefetch(group->parameters.items,
                     group->parameters.count * sizeof *group->parameters.items);
            prefetch(&group->first, sizeof group->first + sizeof group->second);
        }
    }
}

bool span_groups_add(struct span_groups *groups, struct group *group,
                     const struct span_record *span)
{
    add_counters(groups, group, span);
    group->spans++;
    group->enters += span->enters;
    group->memory = (struct memory_use){MAX(group->memory.max, span->memory.max),
                                        MAX(group->memory.max_own, span->memory.max_own),
                                        span->memory.current, span->memory.current_items};
    return !ckd_add(&group->wall_ns, group->wall_ns, span->wall_ns) &&
           !ckd_add(&group->cpu_ns, group->cpu_ns, span->cpu_ns) &&
           add_parameters(groups, group, span);
}

const struct parameter_sums *group_find_parameter(const struct group *group, struct text name)
{
    size_t place;
    return locate_parameter(group, name, &place) ? &group->parameters.items[place].values : nullptr;
}

int group_compare_meta(const void *left, const void *right)
{
    const struct meta *a = &((const struct group *)left)->meta;
    const struct meta *b = &((const struct group *)right)->meta;
    int order = 0;

    for (size_t i = 0; i < META_TEXT_COUNT && !order; i++) {
        order = ORDER_OF(a->texts[i].data != nullptr, b->texts[i].data != nullptr);
        order = order ? order : text_compare(a->texts[i], b->texts[i]);
    }
    order = order ? order : ORDER_OF(a->has_line, b->has_line);
    return order ? order : ORDER_OF(a->line, b->line);
}

/* Seconds and nanoseconds are rounded apart, as Rust's Duration has it. */
double group_counter_rate(const struct group *group, size_t counter)
{
    int128 seconds = group->cpu_ns / SECOND_NS, nanoseconds = group->cpu_ns % SECOND_NS;
    return (double)group->counters.items[counter] /
           ((double)seconds + (double)nanoseconds / SECOND_NS);
}

void span_groups_release(struct span_groups *groups)
{
    map_release(&groups->by_meta);
    map_release(&groups->parameter_names);
    buffer_release(&groups->key);
}
