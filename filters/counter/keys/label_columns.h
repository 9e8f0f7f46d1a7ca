/* The labels of sorted rows, as the first columns of a table. */
#ifndef COUNTER_KEYS_LABEL_COLUMNS_H
#define COUNTER_KEYS_LABEL_COLUMNS_H

#include "common/report/table.h"
#include "filters/counter/keys/labels.h"

struct label_columns {
    const struct label **items;
    size_t count;
    const struct label *unit;
};

/*
 * Adds a column for `counter` and for each label that some row has. `rows` are values of a map
 * whose keys are those of key.h. The caller frees `items`.
 */
struct label_columns label_columns_add(struct table *table, const struct labels *labels,
                                       void *const *rows, size_t row_count);

/* Begins a row with the labels of `key`. People see a known unit beside the figures instead. */
void label_columns_fill(struct table *table, const struct label_columns *columns, struct text key);

#endif
