#include "filters/counter/keys/label_columns.h"

#include "common/base/sort.h"
#include "filters/counter/keys/key.h"

static int compare_labels(const void *a, const void *b)
{
    const struct label *x = a, *y = b;
    return key_compare_tags(x->tag, y->tag);
}

/* Drops the labels that no row has, as when the only run that had one was dropped. */
static void drop_absent(struct label_columns *columns, const struct label *counter,
                        void *const *rows, size_t row_count)
{
    bool *is_present = memory_new(columns->count, sizeof *is_present);
    size_t present = 0, kept = 0;

    for (size_t row = 0; row < row_count && present < columns->count; row++) {
        struct text key = map_key(rows[row]);
        for (size_t i = 0; i < columns->count; i++) {
            if (key_take(&key, columns->items[i]->tag).length && !is_present[i]) {
                is_present[i] = true;
                present++;
            }
        }
    }
    for (size_t i = 0; i < columns->count; i++)
        if (is_present[i] || columns->items[i] == counter)
            columns->items[kept++] = columns->items[i];
    columns->count = kept;
    free(is_present);
}

struct label_columns label_columns_add(struct table *table, const struct labels *labels,
                                       void *const *rows, size_t row_count)
{
    size_t count = labels->in_use.count;
    struct label_columns columns = {memory_new(count, sizeof *columns.items), count, labels->unit};

    for (size_t i = 0; i < count; i++)
        columns.items[i] = labels->in_use.items[i];
    sort_pointers((void **)columns.items, count, compare_labels);
    drop_absent(&columns, labels->counter, rows, row_count);
    for (size_t i = 0; i < columns.count; i++)
        table_add_column(table, columns.items[i]->name, COLUMN_NAME);
    return columns;
}

void label_columns_fill(struct table *table, const struct label_columns *columns, struct text key)
{
    bool measures_show_unit =
        table_is_for_people(table) && table_set_unit(table, key_value(key, columns->unit->tag));

    for (size_t i = 0; i < columns->count; i++) {
        struct text value = key_take(&key, columns->items[i]->tag);
        if (measures_show_unit && columns->items[i] == columns->unit)
            value.length = 0;
        table_add_label(table, value);
    }
}
