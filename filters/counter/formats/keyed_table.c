#include "filters/counter/formats/keyed_table.h"

#include "common/base/escape.h"

static struct label *label_of(struct keyed_table *keyed, size_t column)
{
    struct text name = keyed->table.names.items[column];
    bool is_guarded = keyed->rule.is_ours && keyed->table.dialect.separator != '\t';
    struct label *label =
        labels_get(keyed->plan.labels, is_guarded ? escape_csv_unguard(name) : name);

    if (keyed->names_counter && label == keyed->plan.labels->counter)
        diag_die_at(keyed->table.input->name, keyed->table.input->line,
                    "both a column and --values name the counter; rename the column");
    return label;
}

static void follow_header(struct keyed_table *keyed)
{
    size_t width = keyed->table.names.count;
    bool *holds_numbers = memory_new(width, sizeof *holds_numbers);

    keyed->columns.count = 0;
    for (const char *const *name = keyed->rule.names; *name; name++) {
        int column = table_reader_column(&keyed->table, text_from(*name));
        *ARRAY_PUSH(&keyed->columns) = column;
        holds_numbers[column] = strcmp(*name, "counter") != 0 || !keyed->rule.is_ours;
    }
    key_plan_clear(&keyed->plan);
    for (size_t i = 0; i < width; i++)
        if (!holds_numbers[i])
            key_plan_add(&keyed->plan, label_of(keyed, i), i);
    if (keyed->names_counter)
        key_plan_add(&keyed->plan, keyed->plan.labels->counter, width);
    key_plan_finish(&keyed->plan);
    free(holds_numbers);
}

bool keyed_table_start(struct keyed_table *keyed)
{
    if (!table_reader_find_header(&keyed->table, &keyed->rule))
        return false;
    follow_header(keyed);
    return true;
}

bool keyed_table_next(struct keyed_table *keyed)
{
    while (table_reader_next(&keyed->table)) {
        if (table_reader_repeats_header(&keyed->table))
            continue;
        if (!keyed->table.problem)
            return true;
        keyed_table_reject(keyed, keyed->table.problem);
    }
    return false;
}

void keyed_table_reject(struct keyed_table *keyed, const char *problem)
{
    struct table_reader *table = &keyed->table;

    if (*table->line.data == '#')
        return;
    /* What a killed writer left of a row may look like a header. */
    if (!input_is_cut(table->input) && table_reader_follow_header(table, &keyed->rule))
        follow_header(keyed);
    else
        bad_records_reject(keyed->bad_records, table->input, table->line_number, "%s", problem);
}

void keyed_table_release(struct keyed_table *keyed)
{
    table_reader_release(&keyed->table);
    key_plan_release(&keyed->plan);
    free(keyed->columns.items);
}
