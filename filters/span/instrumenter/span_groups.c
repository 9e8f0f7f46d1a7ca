#include "filters/span/instrumenter/span_groups.h"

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

static struct group *find_group(struct span_groups *groups, const struct meta *meta)
{
    struct key_head head = {.present = meta->has_line, .line = meta->line};
    bool added;

    for (size_t i = 0; i < META_TEXT_COUNT; i++) {
        head.lengths[i] = (uint32_t)meta->texts[i].length;
        head.present = head.present << 1 | (meta->texts[i].data != NULL);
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

static void add_counters(struct span_groups *groups, struct group *group,
                         const struct span_record *span)
{
    group->has_uneven_counters |= group->spans && span->counters.count != group->counters.count;
    while (group->counters.count < span->counters.count)
        *ARRAY_PUSH(&group->counters) = 0;
    groups->most_counters = MAX(groups->most_counters, span->counters.count);
    for (size_t i = 0; i < span->counters.count; i++)
        group->counters.items[i] += span->counters.items[i];
}

static struct text parameter_key(struct span_groups *groups, const struct group *group,
                                 struct text name)
{
    uintptr_t address = (uintptr_t)group;

    buffer_set(&groups->key, MAP_KEY(address));
    buffer_add(&groups->key, name);
    return buffer_text(&groups->key);
}

static struct parameter_sums *find_parameter(struct span_groups *groups, struct group *group,
                                             size_t position, struct text name)
{
    if (position == group->latest_parameters.count)
        *ARRAY_PUSH(&group->latest_parameters) = NULL;
    struct group_parameter **latest = &group->latest_parameters.items[position];

    if (!*latest || !text_equals((*latest)->name, name)) {
        *latest =
            map_get(&groups->parameters, parameter_key(groups, group, name), sizeof **latest, NULL);
        (*latest)->name = map_intern(&groups->parameter_names, name);
    }
    return &(*latest)->values;
}

static bool add_value(struct parameter_sums *sums, int128 value)
{
    sums->max = sums->count++ ? MAX(sums->max, value) : value;
    return !__builtin_add_overflow(sums->sum, value, &sums->sum);
}

static bool add_parameters(struct span_groups *groups, struct group *group,
                           const struct span_record *span)
{
    const struct span_parameter *given = span->parameters.items;

    for (size_t i = 0; i < span->parameters.count; i++)
        if (!add_value(find_parameter(groups, group, i, given[i].name), given[i].value))
            return false;
    return span->parameters.count < 2 ||
           (add_value(&group->first, given[0].value) && add_value(&group->second, given[1].value));
}

bool span_groups_add(struct span_groups *groups, const struct span_record *span)
{
    struct group *group = span->cached_group ? *span->cached_group : NULL;

    if (!group)
        group = find_group(groups, &span->meta);
    if (span->cached_group)
        *span->cached_group = group;
    add_counters(groups, group, span);
    group->spans++;
    group->enters += span->enters;
    group->memory = (struct memory_use){MAX(group->memory.max, span->memory.max),
                                        MAX(group->memory.max_own, span->memory.max_own),
                                        span->memory.current, span->memory.current_items};
    return !__builtin_add_overflow(group->wall_ns, span->wall_ns, &group->wall_ns) &&
           !__builtin_add_overflow(group->cpu_ns, span->cpu_ns, &group->cpu_ns) &&
           add_parameters(groups, group, span);
}

const struct parameter_sums *span_groups_find_parameter(struct span_groups *groups,
                                                        const struct group *group, struct text name)
{
    const struct group_parameter *parameter =
        map_find(&groups->parameters, parameter_key(groups, group, name));
    return parameter ? &parameter->values : NULL;
}

int group_compare_meta(const void *left, const void *right)
{
    const struct meta *a = &((const struct group *)left)->meta;
    const struct meta *b = &((const struct group *)right)->meta;
    int order = 0;

    for (size_t i = 0; i < META_TEXT_COUNT && !order; i++) {
        order = ORDER_OF(a->texts[i].data != NULL, b->texts[i].data != NULL);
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
    MAP_FOR_EACH (struct group, group, &groups->by_meta) {
        free(group->counters.items);
        free(group->latest_parameters.items);
    }
    map_release(&groups->by_meta);
    map_release(&groups->parameters);
    map_release(&groups->parameter_names);
    buffer_release(&groups->key);
}
