#include "filters/counter/sums/merge_report.h"

#include "filters/counter/keys/label_columns.h"
#include "filters/counter/sums/figures.h"

static void add_total(struct table *table, const mp_limb_t *total)
{
    scaled value;

    if (figures_total_as_value(total, &value))
        value_format(table_begin_number(table), value);
    else
        limbs_format(table_begin_number(table), total, TOTAL_LIMBS, DECIMAL_PLACES);
    table_end_cell(table);
}

static void add_figures(struct table *table, const struct figures *figures)
{
    table_add_integer(table, figures->count);
    table_add_integer(table, figures->missing);
    add_total(table, figures->total);
    figures_print_extremes(table, figures);
    limbs_format(table_begin_number(table), figures->sumsq, SUMSQ_LIMBS, SUMSQ_PLACES);
    table_end_cell(table);
}

/* People have no use for sumsq, nor for zeros that stand for nothing. Empty columns are hidden. */
static void add_figures_for_people(struct table *table, const struct figures *figures)
{
    table_add_integer(table, figures->count);
    if (figures->missing)
        table_add_integer(table, figures->missing);
    else
        table_add_undefined(table);
    if (figures->count)
        add_total(table, figures->total);
    else
        table_add_undefined(table);
    figures_print_extremes(table, figures);
    table_add_undefined(table);
}

void merge_report_print(const struct map *rows, const struct labels *labels, int format)
{
    static const char *const names[] = {FIGURE_NAMES};
    static const enum column_kind kinds[] = {COLUMN_AMOUNT,  COLUMN_AMOUNT,  COLUMN_MEASURE,
                                             COLUMN_MEASURE, COLUMN_MEASURE, COLUMN_AMOUNT};
    void **sorted = map_sorted(rows, nullptr);
    size_t count = map_count(rows);
    struct table table;

    table_start(&table, format, TABLE_TSV);
    struct label_columns columns = label_columns_add(&table, labels, sorted, count);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        table_add_column(&table, text_from(names[i]), kinds[i]);
    for (size_t i = 0; i < count; i++) {
        map_prefetch_ahead(sorted, i, count);
        label_columns_fill(&table, &columns, map_key(sorted[i]));
        (table_is_for_people(&table) ? add_figures_for_people : add_figures)(&table, sorted[i]);
    }
    table_finish(&table);
    free(columns.items);
    free(sorted);
}
