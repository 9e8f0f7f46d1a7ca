#include "filters/span/instrumenter/group_table.h"

#include <stdio.h>

#include "common/base/sort.h"
#include "common/base/word_sort.h"
#include "common/io/diag.h"
#include "common/report/table.h"

enum { RATE_DIGITS = 6, AHEAD = 16 };

struct report {
    const struct span_groups *groups;
    void **parameters; /* values of groups->parameter_names, in order */
    size_t parameter_count;
    struct table table;
    struct map column_names, name_uses;
    struct buffer name;
};

static void add_column(struct report *report, struct text stem, const char *suffix,
                       enum column_kind kind)
{
    bool added;

    buffer_set(&report->name, stem);
    buffer_add_string(&report->name, suffix);
    struct text name =
        map_key(map_get(&report->column_names, buffer_text(&report->name), 0, &added));
    if (!added)
        diag_die("two columns would be named '%.*s'; choose other names with --counters",
                 TEXT_SHOWN(name));
    table_add_column(&report->table, name, kind);
}

static void add_counter_columns(struct report *report, const char *names)
{
    struct text rest = names ? text_from(names) : (struct text){}, name;
    char numbered[32];

    for (size_t i = 0; i < report->groups->most_counters; i++) {
        snprintf(numbered, sizeof numbered, "counter%zu", i);
        if (!text_take_field(&rest, ',', &name))
            name = text_from(numbered);
        add_column(report, text_trim(name), "", COLUMN_AMOUNT);
        add_column(report, text_trim(name), "_per_s", COLUMN_AMOUNT);
    }
}

static void add_columns(struct report *report, const char *counter_names)
{
    add_column(report, TEXT("time_ns"), "", COLUMN_NANOSECONDS);
    add_column(report, TEXT("cpu_ns"), "", COLUMN_NANOSECONDS);
    add_column(report, TEXT("spans"), "", COLUMN_AMOUNT);
    add_column(report, TEXT("enters"), "", COLUMN_AMOUNT);
    add_counter_columns(report, counter_names);
    add_column(report, TEXT("max_memory"), "", COLUMN_BYTES);
    add_column(report, TEXT("max_own_memory"), "", COLUMN_BYTES);
    add_column(report, TEXT("memory"), "", COLUMN_BYTES);
    add_column(report, TEXT("items"), "", COLUMN_AMOUNT);
    for (size_t i = 0; i < report->parameter_count; i++) {
        add_column(report, map_key(report->parameters[i]), "_mean", COLUMN_AMOUNT);
        add_column(report, map_key(report->parameters[i]), "_max", COLUMN_AMOUNT);
    }
    add_column(report, TEXT("target"), "", COLUMN_TEXT);
    add_column(report, TEXT("module"), "", COLUMN_TEXT);
    add_column(report, TEXT("file"), "", COLUMN_TEXT);
    add_column(report, TEXT("line"), "", COLUMN_NUMBER);
    add_column(report, TEXT("name"), "", COLUMN_NAME);
}

static void add_undefined_pair(struct table *table)
{
    table_add_undefined(table);
    table_add_undefined(table);
}

static void add_counters(struct report *report, const struct group *group)
{
    for (size_t i = 0; i < group->counters.count; i++) {
        table_add_integer(&report->table, group->counters.items[i]);
        table_add_significant(&report->table, group_counter_rate(group, i), RATE_DIGITS);
    }
    for (size_t i = group->counters.count; i < report->groups->most_counters; i++)
        add_undefined_pair(&report->table);
}

static void add_parameters(struct report *report, const struct group *group)
{
    for (size_t i = 0; i < report->parameter_count; i++) {
        const struct parameter_sums *values =
            group_find_parameter(group, map_key(report->parameters[i]));
        if (values) {
            table_add_significant(&report->table, parameter_mean(values), RATE_DIGITS);
            table_add_integer(&report->table, values->max);
        } else {
            add_undefined_pair(&report->table);
        }
    }
}

static void add_meta(struct table *table, const struct meta *meta)
{
    for (size_t i = META_TARGET; i <= META_FILE; i++) {
        if (meta->texts[i].data)
            table_add_text(table, meta->texts[i]);
        else
            table_add_undefined(table);
    }
    if (meta->has_line)
        table_add_integer(table, meta->line);
    else
        table_add_undefined(table);
    table_add_text(table, meta->texts[META_NAME]);
}

static void add_row(struct report *report, const struct group *group)
{
    struct table *table = &report->table;

    table_add_integer(table, group->wall_ns);
    table_add_integer(table, group->cpu_ns);
    table_add_integer(table, group->spans);
    table_add_integer(table, group->enters);
    add_counters(report, group);
    table_add_integer(table, group->memory.max);
    table_add_integer(table, group->memory.max_own);
    table_add_integer(table, group->memory.current);
    table_add_integer(table, group->memory.current_items);
    add_parameters(report, group);
    add_meta(table, &group->meta);
}

/* People get the main columns, and the counters if they took the trouble to name them. */
static void add_main_columns(struct report *report, const char *counter_names)
{
    add_column(report, TEXT("time"), "", COLUMN_NANOSECONDS);
    add_column(report, TEXT("share"), "", COLUMN_SHARE);
    add_column(report, TEXT("cpu"), "", COLUMN_NANOSECONDS);
    add_column(report, TEXT("spans"), "", COLUMN_AMOUNT);
    add_column(report, TEXT("max_memory"), "", COLUMN_BYTES);
    if (counter_names)
        add_counter_columns(report, counter_names);
    add_column(report, TEXT("name"), "", COLUMN_NAME);
}

/* A name that several groups have is followed by where each is. */
static void add_distinct_name(struct report *report, const struct meta *meta)
{
    struct buffer *name = &report->name;
    const size_t *uses = map_find(&report->name_uses, meta->texts[META_NAME]);

    buffer_set(name, meta->texts[META_NAME]);
    if (*uses > 1) {
        buffer_add(name, TEXT(" ("));
        buffer_add(name, meta->texts[meta->texts[META_FILE].length ? META_FILE : META_TARGET]);
        if (meta->has_line)
            buffer_printf(name, ":%" PRIu64, meta->line);
        buffer_add_byte(name, ')');
    }
    table_add_text(&report->table, buffer_text(name));
}

static void print_for_people(struct report *report, struct group *const *groups, size_t count,
                             const char *counter_names)
{
    struct table *table = &report->table;
    double all_time = 0;

    add_main_columns(report, counter_names);
    for (size_t i = 0; i < count; i++) {
        all_time += (double)groups[i]->wall_ns;
        ++*(size_t *)map_get(&report->name_uses, groups[i]->meta.texts[META_NAME], sizeof(size_t),
                             nullptr);
    }
    for (size_t i = 0; i < count; i++) {
        table_add_integer(table, groups[i]->wall_ns);
        table_add_share(table, (double)groups[i]->wall_ns, all_time);
        table_add_integer(table, groups[i]->cpu_ns);
        table_add_integer(table, groups[i]->spans);
        table_add_integer(table, groups[i]->memory.max);
        if (counter_names)
            add_counters(report, groups[i]);
        add_distinct_name(report, &groups[i]->meta);
    }
}

static void print_for_programs(struct report *report, struct group *const *groups, size_t count,
                               const char *counter_names)
{
    add_columns(report, counter_names);
    for (size_t i = 0; i < count; i++) {
        if (i % AHEAD == 0)
            span_groups_prefetch(groups + i, MIN(count - i, AHEAD));
        map_prefetch_ahead((void *const *)groups, i, count);
        add_row(report, groups[i]);
    }
}

static uint128 wall_time_of(const void *group)
{
    return (uint128)((const struct group *)group)->wall_ns;
}

static void sort_by_meta(void **groups, size_t count)
{
    sort_pointers(groups, count, group_compare_meta);
}

/* Returns the groups by falling wall time, for the caller to free. */
static void *sort_groups(const struct map *by_meta)
{
    void **sorted = memory_new(map_count(by_meta), sizeof *sorted);
    size_t count = 0;

    MAP_FOR_EACH (struct group, group, by_meta)
        sorted[count++] = group;
    word_sort_falling(sorted, count, wall_time_of, sort_by_meta);
    return sorted;
}

void group_table_print(const struct span_groups *groups, const char *counter_names, int format)
{
    struct group **sorted = sort_groups(&groups->by_meta);
    struct report report = {groups, map_sorted(&groups->parameter_names, nullptr),
                            map_count(&groups->parameter_names)};

    table_start(&report.table, format, TABLE_TSV);
    (table_is_for_people(&report.table) ? print_for_people : print_for_programs)(
        &report, sorted, map_count(&groups->by_meta), counter_names);
    table_finish(&report.table);

    map_release(&report.column_names);
    map_release(&report.name_uses);
    buffer_release(&report.name);
    free(report.parameters);
    free(sorted);
}
