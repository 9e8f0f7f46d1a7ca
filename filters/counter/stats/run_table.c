#include "filters/counter/stats/run_table.h"

#include <math.h>

#include "common/io/output.h"
#include "filters/counter/formats/merged_reader.h"
#include "filters/counter/keys/arguments.h"
#include "filters/counter/keys/key_batch.h"
#include "filters/counter/keys/label_columns.h"
#include "filters/counter/stats/key_list.h"

void run_table_init(struct run_table *all, const cli_list *counters, struct text compared)
{
    *all = (struct run_table){0};
    labels_start(&all->labels);
    arguments_add_names(&all->counters, sizeof(bool), "--counter", counters, false);
    all->compared = compared.length ? labels_get(&all->labels, compared) : NULL;
}

static bool is_wanted(struct run_table *all, struct text key)
{
    if (!map_count(&all->counters))
        return true;
    bool *is_seen = map_find(&all->counters, key_value(key, all->labels.counter->tag));
    if (is_seen)
        *is_seen = true;
    return is_seen;
}

struct waiting_rows {
    struct key_batch keys;
    struct figures figures[MAP_BATCH];
};

static void add_rows(struct run_table *all, struct waiting_rows *waiting, mpz_ptr scratch)
{
    void *found[MAP_BATCH];
    size_t count = key_batch_get(&waiting->keys, &all->rows, sizeof(struct stats_row), found);

    for (size_t i = 0; i < count; i++) {
        struct stats_row *row = found[i];
        if (all->compared && runs_is_empty(&row->runs))
            map_intern(&all->compared_values, key_value(map_key(row), all->compared->tag));
        runs_add(&row->runs, &waiting->figures[i], scratch);
    }
}

/* A run that crashed early may have left only counters that are not wanted. */
static void note_unwanted(struct run_table *all, struct text key)
{
    if (!all->compared || all->compared == all->labels.counter)
        return;
    struct text value = key_value(key, all->compared->tag);
    if (value.length)
        map_intern(&all->compared_values, value);
}

static void read_rows(struct run_table *all, struct merged_reader *reader)
{
    struct waiting_rows waiting = {0};

    for (struct merged_row row; merged_reader_next(reader, &row);) {
        if (!is_wanted(all, row.key)) {
            note_unwanted(all, row.key);
            continue;
        }
        waiting.figures[waiting.keys.count] = row.figures;
        buffer_add(&waiting.keys.bytes, row.key);
        if (key_batch_end_key(&waiting.keys))
            add_rows(all, &waiting, reader->left);
    }
    add_rows(all, &waiting, reader->left);
    buffer_release(&waiting.keys.bytes);
}

static void read_file(struct run_table *all, const char *name, struct bad_records *bad_records)
{
    struct input input;
    struct merged_reader reader;
    struct text line;
    bool has_content;

    input_open(&input, name);
    while ((has_content = input_next_content(&input, &line)) && *line.data == '#')
        continue;
    if (has_content) {
        input_put_back(&input, line);
        merged_reader_start(&reader, &input, &all->labels, bad_records);
        read_rows(all, &reader);
        merged_reader_release(&reader);
    }
    input_close(&input);
}

void run_table_read(struct run_table *all, const struct cli_arguments *arguments)
{
    struct bad_records bad_records = bad_records_new(arguments->skip_bad);

    for (size_t i = 0; i < arguments->file_count; i++)
        read_file(all, arguments->files[i], &bad_records);
    bad_records_finish_nonempty(&bad_records);
    MAP_FOR_EACH (bool, is_seen, &all->counters)
        if (!*is_seen)
            diag_die("--counter names '%.*s', but no row has that counter",
                     TEXT_SHOWN(map_key(is_seen)));
}

void run_table_warn_of_missing(struct stats_row *const *rows, size_t count)
{
    struct key_list list = {.is_brief = true};

    for (size_t i = 0; i < count; i++) {
        const struct stats_row *row = rows[i];
        if (row->runs.has_missing && !runs_is_empty(&row->runs))
            key_list_add(&list, map_key(row));
        else if (row->base && row->base->runs.has_missing)
            key_list_add(&list, map_key(row->base));
    }
    key_list_warn(&list, "the mean leaves out missing values");
}

static void print_runs(struct table *table, struct student *student, const struct runs *runs,
                       struct estimate *estimate)
{
    double mean = NAN, deviation = NAN, half_width = NAN;

    if (!runs_is_empty(runs)) {
        estimate_from(estimate, runs);
        mean = estimate->mean;
        deviation = sqrt(estimate->variance);
        half_width = student_quantile(student, estimate->count - 1) * sqrt(estimate->mean_variance);
    }
    table_add_integer(table, runs_count(runs));
    table_add_significant(table, mean, MEAN_DIGITS);
    table_add_significant(table, deviation, FIGURE_DIGITS);
    table_add_significant(table, half_width, FIGURE_DIGITS);
    figures_print_extremes(table, &runs->first);
}

void run_table_print(struct run_table *all, struct student *student, int format)
{
    static const char *const measures[] = {"mean", "stddev", "ci", "min", "max"};
    struct stats_row **rows = map_sorted(&all->rows, NULL);
    size_t count = map_count(&all->rows);
    struct estimate estimate;
    struct table table;

    run_table_warn_of_missing(rows, count);
    estimate_init(&estimate);
    table_start(&table, format, TABLE_TSV);
    struct label_columns columns = label_columns_add(&table, &all->labels, (void **)rows, count);
    table_add_column(&table, TEXT("count"), COLUMN_AMOUNT);
    for (size_t i = 0; i < COUNT_OF(measures); i++)
        table_add_column(&table, text_from(measures[i]), COLUMN_MEASURE);
    for (size_t i = 0; i < count; i++) {
        map_prefetch_ahead((void **)rows, i, count);
        label_columns_fill(&table, &columns, map_key(rows[i]));
        print_runs(&table, student, &rows[i]->runs, &estimate);
    }
    table_finish(&table);
    output_close();
    estimate_release(&estimate);
    free(columns.items);
    free(rows);
}

void run_table_release(struct run_table *all)
{
    MAP_FOR_EACH (struct stats_row, row, &all->rows)
        runs_release(&row->runs);
    map_release(&all->rows);
    map_release(&all->counters);
    map_release(&all->compared_values);
    labels_release(&all->labels);
}
