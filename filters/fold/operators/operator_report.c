#include "filters/fold/operators/operator_report.h"

#include <math.h>

#include "common/report/table.h"

struct row {
    struct text id, side;
    struct buffer names;
    struct text last_name;
    struct weights weights;
    struct decimal change_size; /* 0 if there is no base */
};

static struct text without_leading_zeros(struct text digits)
{
    while (text_drop_prefix(&digits, TEXT("0")))
        continue;
    return digits;
}

/* Numbers come first, in numeric order, however long they are. */
static int compare_ids(struct text a, struct text b)
{
    bool a_is_number = text_is_all(a, is_digit), b_is_number = text_is_all(b, is_digit);
    int order = b_is_number - a_is_number;

    if (a_is_number && b_is_number) {
        struct text x = without_leading_zeros(a), y = without_leading_zeros(b);
        order = x.length != y.length ? ORDER_OF(x.length, y.length) : text_compare(x, y);
    }
    return order ? order : text_compare(a, b);
}

static int compare_rows(const void *first, const void *second)
{
    const struct row *a = first, *b = second;
    int order = decimal_compare(b->change_size, a->change_size);

    if (!order)
        order = decimal_compare(b->weights.profile, a->weights.profile);
    if (!order)
        order = compare_ids(a->id, b->id);
    if (!order)
        order = text_compare(a->side, b->side);
    return order ? order : text_compare(buffer_text(&a->names), buffer_text(&b->names));
}

static int compare_names(const void *first, const void *second)
{
    const struct stream_operator *a = first, *b = second;
    return text_compare(a->name.name, b->name.name);
}

/* Operators must come in the order of their names. */
static void add_to_row(struct map *rows, enum grouping by, const struct stream_operator *owner)
{
    struct operator_name name = owner->name;
    struct text key = by == BY_ID ? name.id : by == BY_NAME ? name.name : map_key(owner);
    bool added;
    struct row *row = map_get(rows, key, sizeof *row, &added);

    if (by != BY_NAME)
        row->id = name.id;
    if (by == BY_OPERATOR)
        row->side = name.side;
    if (added || !text_equals(row->last_name, name.name)) {
        buffer_add(&row->names, added ? TEXT("") : TEXT(","));
        buffer_add(&row->names, name.name);
    }
    row->last_name = name.name;
    weights_add(&row->weights, &owner->weights);
}

static struct map group_rows(const struct operators *operators,
                             const struct operator_report *report)
{
    struct map rows = {};
    struct stream_operator **sorted = map_sorted(&operators->all, compare_names);

    for (size_t i = 0; i < map_count(&operators->all); i++)
        if (sorted[i]->owns_a_stack)
            add_to_row(&rows, report->by, sorted[i]);
    if (report->comparison->has_base)
        MAP_FOR_EACH (struct row, row, &rows)
            row->change_size = comparison_change(report->comparison, &row->weights).size;
    free(sorted);
    return rows;
}

static void add_columns(struct table *table, const struct operator_report *report)
{
    if (report->comparison->has_base) {
        table_add_column(table, TEXT("change"), COLUMN_CHANGE);
        table_add_column(table, TEXT("base"), COLUMN_AMOUNT);
    }
    table_add_column(table, TEXT("share"), COLUMN_SHARE);
    table_add_column(table, TEXT("weight"), COLUMN_AMOUNT);
    if (report->log) {
        table_add_column(table, TEXT("cpu"), COLUMN_AMOUNT);
        table_add_column(table, TEXT("items"), COLUMN_AMOUNT);
        table_add_column(table, TEXT("per_item"), COLUMN_AMOUNT);
    }
    if (report->by != BY_NAME)
        table_add_column(table, TEXT("id"), COLUMN_NAME);
    if (report->by == BY_OPERATOR)
        table_add_column(table, TEXT("side"), COLUMN_NAME);
    table_add_column(table, TEXT("operator"), COLUMN_NAME);
}

static void add_row(struct table *table, const struct operator_report *report,
                    struct operator_name name, const struct weights *weights)
{
    double weight = decimal_to_double(weights->profile);
    double total = decimal_to_double(report->comparison->total.profile);

    if (report->comparison->has_base) {
        table_add_double(table, comparison_change(report->comparison, weights).fraction, 6);
        table_add_decimal(table, weights->base);
    }
    table_add_share(table, weight, total);
    table_add_decimal(table, weights->profile);
    if (report->log) {
        const uint64_t *items = map_find(&report->log->counts, name.id);
        table_add_double(table, share_of(weight, total) * report->log->cpu, 6);
        if (items)
            table_add_integer(table, *items);
        else
            table_add_undefined(table);
        table_add_double(table, items && *items ? weight / (double)*items : NAN, 6);
    }
    if (report->by != BY_NAME)
        table_add_label(table, name.id);
    if (report->by == BY_OPERATOR)
        table_add_label(table, name.side);
    table_add_text(table, name.name);
}

void operator_report_print(const struct operator_report *report, const struct operators *operators,
                           const struct stream_operator *nobody)
{
    struct map rows = group_rows(operators, report);
    struct row **sorted = map_sorted(&rows, compare_rows);
    struct table table;

    table_start(&table, report->format, TABLE_TSV);
    add_columns(&table, report);
    for (size_t i = 0; i < map_count(&rows); i++) {
        struct row *row = sorted[i];
        add_row(&table, report,
                (struct operator_name){row->id, row->side, buffer_text(&row->names)},
                &row->weights);
        buffer_release(&row->names);
    }
    if (nobody->owns_a_stack)
        add_row(&table, report, nobody->name, &nobody->weights);
    table_finish(&table);
    free(sorted);
    map_release(&rows);
}
