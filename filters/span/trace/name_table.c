#include "filters/span/trace/name_table.h"

#include <unistd.h>

#include "common/base/sort.h"
#include "common/base/word_sort.h"
#include "common/io/terminal.h"
#include "common/report/table.h"

enum { WIDTH_FOR_BARS = 100 };

static uint128 time_of(const void *name)
{
    return (uint128)((const struct name_time *)name)->time;
}

static struct text text_of(const void *name)
{
    return ((const struct name_time *)name)->name;
}

static void sort_by_name(void **names, size_t count)
{
    sort_pointers_by_text(names, count, text_of);
}

/* People get a share in place of the least and the greatest length, to leave room for names. */
static void add_columns(struct table *table)
{
    bool has_bars = terminal_width(STDOUT_FILENO) >= WIDTH_FOR_BARS;
    const struct {
        const char *for_programs, *for_people;
        enum column_kind kind;
    } columns[] = {
        {"time_ns", "time", COLUMN_NANOSECONDS},
        {"self_ns", "self", COLUMN_NANOSECONDS},
        {nullptr, "self%", has_bars ? COLUMN_SHARE : COLUMN_PERCENT},
        {"spans", "spans", COLUMN_AMOUNT},
        {"min_ns", nullptr, COLUMN_NANOSECONDS},
        {"median_ns", "median", COLUMN_NANOSECONDS},
        {"p99_ns", "p99", COLUMN_NANOSECONDS},
        {"max_ns", nullptr, COLUMN_NANOSECONDS},
        {"name", "name", COLUMN_NAME},
    };

    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        const char *heading =
            table_is_for_people(table) ? columns[i].for_people : columns[i].for_programs;
        if (heading)
            table_add_column(table, text_from(heading), columns[i].kind);
    }
}

/* By nearest rank. */
static uint64_t percentile(const uint64_t *sorted, size_t count, size_t percent)
{
    return sorted[(count * percent + 99) / 100 - 1];
}

static void add_row(struct table *table, struct name_time *name, int128 all_self_time)
{
    const uint64_t *lengths = name_time_sort_lengths(name);
    bool is_for_people = table_is_for_people(table);

    table_add_integer(table, name->time);
    table_add_integer(table, name->self_time);
    if (is_for_people)
        table_add_share(table, (double)name->self_time, (double)all_self_time);
    table_add_integer(table, name->span_count);
    if (!is_for_people)
        table_add_integer(table, lengths[0]);
    table_add_integer(table, percentile(lengths, name->span_count, 50));
    table_add_integer(table, percentile(lengths, name->span_count, 99));
    if (!is_for_people)
        table_add_integer(table, lengths[name->span_count - 1]);
    table_add_text(table, name->name);
}

void name_table_print(struct name_times *times, int format)
{
    void **sorted = memory_new(times->by_id.count, sizeof *sorted);
    size_t count = 0;
    int128 all_self_time = 0;
    struct table table;

    for (size_t id = 0; id < times->by_id.count; id++) {
        all_self_time += times->by_id.items[id].self_time;
        if (times->by_id.items[id].span_count)
            sorted[count++] = &times->by_id.items[id];
    }
    word_sort_falling(sorted, count, time_of, sort_by_name);
    table_start(&table, format, TABLE_TSV);
    add_columns(&table);
    for (size_t i = 0; i < count; i++)
        add_row(&table, sorted[i], all_self_time);
    table_finish(&table);
    free(sorted);
}
