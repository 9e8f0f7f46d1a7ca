/* Refuses a table that ends in a spreadsheet's row of totals or means, which is no observation. */
#ifndef COUNTER_FORMATS_TOTAL_ROW_H
#define COUNTER_FORMATS_TOTAL_ROW_H

#include "filters/counter/formats/keyed_table.h"

struct column_total {
    mp_limb_t total[TOTAL_LIMBS];
    uint64_t count;
};

struct total_row {
    struct keyed_table *keyed;
    struct column_total *columns; /* of the ordinary rows so far, for each column of numbers */
    uint64_t line;                /* of a row of totals that no ordinary row has followed, or 0 */
    unsigned ordinary_words;      /* a bit for each word that has turned out to be a mere name */
};

/* The table is open. */
void total_row_init(struct total_row *totals, struct keyed_table *keyed, struct arena *arena);

/* Looks at the table's latest row, which has these values. Returns whether it is ordinary. */
bool total_row_add(struct total_row *totals, const scaled *values);

/* Adds a value of a row whose labels are known to be ordinary. */
static inline void total_row_add_ordinary(struct total_row *totals, size_t column, scaled value)
{
    totals->line = 0;
    if (value != VALUE_MISSING) {
        figures_add_to_total(totals->columns[column].total, value);
        totals->columns[column].count++;
    }
}

/* Call it at each new header and at the end. It ends the run if the last row was one of totals. */
void total_row_end_table(struct total_row *totals);

#endif
