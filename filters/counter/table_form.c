#include "filters/counter/table_form.h"

#include "filters/counter/keyed_table.h"

struct header_rule table_form_rule(const struct reading *reading)
{
    static const char *const value[] = {"value", NULL};
    return (struct header_rule){reading->value_columns ? reading->value_columns : value,
                                .splits_at_blanks = true};
}

bool table_form_fits(struct table_reader *table, const struct header_rule *rule, struct text line)
{
    int column = table_reader_column(table, text_from(*rule->names));

    return line.length && cells_split(&table->cells, line, table->dialect) == CELLS_SPLIT &&
           table->cells.list.count == table->names.count &&
           value_parse(table_reader_cell(table, column), &(scaled){0});
}

/* A row is taken whole or not at all. */
static bool parse_values(struct keyed_table *keyed, scaled *values)
{
    for (size_t i = 0; i < keyed->columns.count; i++) {
        int column = keyed->columns.items[i];
        if (!value_parse(table_reader_number(&keyed->table, column), &values[i])) {
            keyed_table_reject(keyed, table_reader_explain(&keyed->table, column));
            return false;
        }
    }
    return true;
}

static void observe_row(struct merger *merger, struct keyed_table *keyed, const scaled *values,
                        const struct text *counters)
{
    struct cells *cells = &keyed->table.cells;
    size_t width = keyed->table.names.count;

    ARRAY_RESERVE(&cells->list, width + 1);
    for (size_t i = 0; i < keyed->columns.count; i++) {
        cells->list.items[width] = counters[i];
        merger_observe(merger, &keyed->plan, cells->list.items, values[i]);
    }
    merger->tally->good++;
}

static _Noreturn void refuse_header(const struct input *input, const char *const *names)
{
    struct buffer list = {0};

    for (size_t i = 0; names[i]; i++)
        buffer_printf(&list, "%s'%s'", i ? " and " : "", names[i]);
    diag_die_at(input->name, input->line + 1,
                "expected a header that names %s; --values says which columns hold numbers",
                buffer_string(&list));
}

void table_form_read(struct reading *reading, struct input *input)
{
    struct merger *merger = reading->merger;
    struct keyed_table keyed = {.table = {.input = input},
                                .plan = {.labels = merger->labels, .input = input},
                                .tally = merger->tally,
                                .rule = table_form_rule(reading),
                                .names_counter = reading->value_columns != NULL};
    struct arena arena = {0};

    if (!keyed_table_start(&keyed))
        refuse_header(input, keyed.rule.names);
    scaled *values = arena_new(&arena, keyed.columns.count * sizeof *values);
    struct text *counters = arena_new(&arena, keyed.columns.count * sizeof *counters);
    for (size_t i = 0; i < keyed.columns.count; i++)
        counters[i] = arena_copy(&arena, text_from(keyed.rule.names[i]));

    while (keyed_table_next(&keyed))
        if (parse_values(&keyed, values))
            observe_row(merger, &keyed, values, counters);
    arena_release(&arena);
    keyed_table_release(&keyed);
}
