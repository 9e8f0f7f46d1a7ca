#include "filters/span/trace/name_table.h"

#include <unistd.h>

#include "common/base/sort.h"
#include "common/base/word_sort.h"
#include "common/io/terminal.h"
#include "common/report/table.h"

enum { WIDTH_FOR_BARS = 100 };

struct row {
    struct name_time *sums;
    struct text name;
};

static int compare_rows(const void *left, const void *right)
{
    const struct row *a = left, *b = right;
    int order = ORDER_OF(b->sums->time, a->sums->time);

    return order ? order : text_compare(a->name, b->name);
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
        {NULL, "self%", has_bars ? COLUMN_SHARE : COLUMN_PERCENT},
        {"spans", "spans", COLUMN_AMOUNT},
        {"min_ns", NULL, COLUMN_NANOSECONDS},
        {"median_ns", "median", COLUMN_NANOSECONDS},
        {"p99_ns", "p99", COLUMN_NANOSECONDS},
        {"max_ns", NULL, COLUMN_NANOSECONDS},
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
static uint64_t percentile(const struct name_time *sums, size_t percent)
{
    return sums->lengths.items[(sums->lengths.count * percent + 99) / 100 - 1];
}

static void add_row(struct table *table, const struct row *row, int128 all_self_time)
{
    struct name_time *sums = row->sums;
    bool is_for_people = table_is_for_people(table);

    WORD_SORT(&sums->lengths);
    table_add_integer(table, sums->time);
    table_add_integer(table, sums->self_time);
    if (is_for_people)
        table_add_share(table, (double)sums->self_time, (double)all_self_time);
    table_add_integer(table, sums->lengths.count);
    if (!is_for_people)
        table_add_integer(table, sums->lengths.items[0]);
    table_add_integer(table, percentile(sums, 50));
    table_add_integer(table, percentile(sums, 99));
    if (!is_for_people)
        table_add_integer(table, percentile(sums, 100));
    table_add_text(table, row->name);
}

void name_table_print(struct name_times *times, int format)
{
    struct row *rows = memory_new(times->by_id.count, sizeof *rows);
    void **sorted = memory_new(times->by_id.count, sizeof *sorted);
    size_t count = 0;
    int128 all_self_time = 0;
    struct table table;

    for (size_t id = 0; id < times->by_id.count; id++) {
        rows[id] = (struct row){&times->by_id.items[id], times->reader->names.items[id]};
        all_self_time += rows[id].sums->self_time;
        if (rows[id].sums->lengths.count)
            sorted[count++] = &rows[id];
    }
    sort_pointers(sorted, count, compare_rows);
    table_start(&table, format, TABLE_TSV);
    add_columns(&table);
    for (size_t i = 0; i < count; i++)
        add_row(&table, sorted[i], all_self_time);
    table_finish(&table);
    free(sorted);
    free(rows);
}
