#include "filters/counter/stats/run_table.h"

#include <math.h>

#include "common/io/output.h"
#include "filters/counter/formats/merged_form.h"
#include "filters/counter/keys/arguments.h"
#include "filters/counter/keys/label_columns.h"
#include "filters/counter/stats/key_list.h"

void run_table_init(struct run_table *all, const cli_list *counters, struct text compared)
{
    *all = (struct run_table){0};
    labels_init(&all->labels);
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

/* A run that crashed early may have left only counters that are not wanted. */
static void note_unwanted(struct run_table *all, struct text key)
{
    if (!all->compared || all->compared == all->labels.counter)
        return;
    struct text value = key_value(key, all->compared->tag);
    if (value.length)
        map_intern(&all->compared_values, value);
}

struct collector {
    struct observer observer; /* each row points to a stats_row, if its counter is wanted */
    struct run_table *all;
    mpz_t scratch;
};

static void add_row(struct observer *observer, void *slot, const struct figures *figures)
{
    struct collector *collector = (struct collector *)observer;
    struct run_table *all = collector->all;
    struct stats_row **row = slot;
    struct text key = map_key(slot);

    if (!*row && !is_wanted(all, key)) {
        note_unwanted(all, key);
        return;
    }
    if (!*row && all->compared)
        map_intern(&all->compared_values, key_value(key, all->compared->tag));
    *row = *row ? *row : map_get(&all->rows, key, sizeof **row, NULL);
    runs_add(&(*row)->runs, figures, collector->scratch);
}

void run_table_read(struct run_table *all, const struct cli_arguments *arguments)
{
    const struct form_table forms = {(const struct form *[]){&MERGED_FORM, NULL}};
    struct collector collector = {.all = all};
    struct reading reading;

    mpz_init(collector.scratch);
    observer_init(&collector.observer, sizeof(struct stats_row *), NULL, add_row);
    reading_init(&reading, &all->labels, &collector.observer, arguments->skip_bad);
    for (size_t i = 0; i < arguments->file_count; i++) {
        struct input input;
        input_open(&input, arguments->files[i]);
        form_read(&reading, &input, &forms, 0);
        input_close(&input);
    }
    reading_finish(&reading);
    if (!reading.bad_records.good_count)
        diag_die("empty input; did a command earlier in the pipe fail?");
    observer_release(&collector.observer);
    mpz_clear(collector.scratch);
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
