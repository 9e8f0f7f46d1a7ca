#include "filters/counter/stats/report/summary_table.h"

#include <math.h>

#include "filters/counter/keys/label_columns.h"
#include "filters/counter/stats/estimate.h"
#include "filters/counter/stats/median.h"
#include "filters/counter/stats/report/figure_columns.h"
#include "filters/counter/stats/report/shared_labels.h"
#include "filters/counter/stats/student.h"

static const struct figure_column COLUMNS[] = {
    {"count", COLUMN_AMOUNT},   {"mean", COLUMN_MEASURE},
    {"stddev", COLUMN_MEASURE}, {"ci", COLUMN_MEASURE},
    {"min", COLUMN_MEASURE},    {"max", COLUMN_MEASURE},
    {"median", COLUMN_MEASURE}, {},
};

static void add_figures(struct table *table, struct runs *runs, struct student *student,
                        struct calculator *calculator)
{
    struct figures sums = runs_sum(runs);
    struct estimate estimate = {.mean = NAN, .variance = NAN, .mean_variance = NAN};
    double median = NAN, t = student_quantile(student, (double)sums.count - 1);

    if (sums.count)
        estimate = estimate_of(calculator, &sums);
    if (runs->count)
        median = calculator_divide(calculator, median_doubled(runs->values, runs->count),
                                   (scaled)2 * DECIMAL_ONE);
    table_add_integer(table, sums.count);
    table_add_significant(table, estimate.mean, MEAN_DIGITS);
    table_add_significant(table, sqrt(estimate.variance), FIGURE_DIGITS);
    table_add_significant(table, t * sqrt(estimate.mean_variance), FIGURE_DIGITS);
    figures_print_extremes(table, runs->observations ? runs->observations : &sums);
    table_add_significant(table, median, MEAN_DIGITS);
}

/* A terminal is narrow, so the labels that all rows share go above the table. */
static void set_title(struct table *table, struct shared_labels *shared,
                      const struct run_table *all)
{
    struct buffer title = {};

    shared_labels_init(shared, &all->labels, all->rows, all->count);
    shared_labels_describe(shared, &title, map_key(*all->rows));
    table_set_title(table, buffer_text(&title));
    buffer_release(&title);
}

void summary_table_print(const struct run_table *all, uint64_t confidence, int format)
{
    struct calculator calculator;
    struct student student;
    struct shared_labels shared = {};
    struct table table;

    calculator_init(&calculator);
    student_init(&student, confidence, 1);
    table_start(&table, format, TABLE_TSV);
    struct label_columns labels = label_columns_add(&table, &all->labels, all->rows, all->count);
    figure_columns_add(&table, COLUMNS);
    if (table.format == TABLE_PEOPLE)
        set_title(&table, &shared, all);
    for (size_t i = 0; i < all->count; i++) {
        struct stats_row *row = all->rows[i];
        run_table_prefetch_ahead(all->rows, i, all->count);
        struct text key = map_key(row);
        label_columns_fill(&table, &labels, shared.labels ? shared_labels_drop(&shared, key) : key);
        add_figures(&table, &row->runs, &student, &calculator);
    }
    table_finish(&table);
    shared_labels_release(&shared);
    student_release(&student);
    calculator_release(&calculator);
    free(labels.items);
}
