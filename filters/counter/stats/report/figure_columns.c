#include "filters/counter/stats/report/figure_columns.h"

#include "common/io/diag.h"

void figure_columns_add(struct table *table, const struct figure_column *columns)
{
    for (; columns->name; columns++) {
        for (size_t i = 0; i < table->columns.count; i++)
            if (text_equals(table->columns.items[i].name, text_from(columns->name)))
                diag_die("the label '%s' is named like a figure of the output; rename it, or "
                         "leave it out with --by",
                         columns->name);
        table_add_column(table, text_from(columns->name), columns->kind);
    }
}
