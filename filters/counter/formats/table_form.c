#include "filters/counter/formats/table_form.h"

#include "filters/counter/formats/keyed_table.h"

static struct header_rule rule_of(const struct reading *reading)
{
    static const char *const value[] = {"value", NULL};
    return (struct header_rule){reading->value_columns ? reading->value_columns : value,
                                .splits_at_blanks = true};
}

/* A column of numbers. */
struct measure {
    struct text counter;
    scaled value; /* in the latest row */
};

struct table_form {
    struct observer *observer;
    struct keyed_table keyed;
    struct measure *measures;
    struct map rows; /* from the key of a row's first measure to the observer's rows for all */
    struct buffer key;
};

/* A row is taken whole or not at all. */
static bool parse_values(struct table_form *form)
{
    struct keyed_table *keyed = &form->keyed;

    for (size_t i = 0; i < keyed->columns.count; i++) {
        int column = keyed->columns.items[i];
        if (!value_parse(table_reader_number(&keyed->table, column), &form->measures[i].value)) {
            keyed_table_reject(keyed, table_reader_explain(&keyed->table, column));
            return false;
        }
    }
    return true;
}

/* The latest row's cells, followed by the name of a measure's counter. */
static const struct text *cells_for(struct table_form *form, size_t measure)
{
    struct table_reader *table = &form->keyed.table;

    ARRAY_RESERVE(&table->cells.list, table->names.count + 1);
    table->cells.list.items[table->names.count] = form->measures[measure].counter;
    return table->cells.list.items;
}

/* The keys of a row differ only in their counter, so the first tells where all the values go. */
static void observe_wide_row(struct table_form *form)
{
    struct key_plan *plan = &form->keyed.plan;
    size_t count = form->keyed.columns.count;
    bool added;

    form->key.length = 0;
    key_plan_write(plan, cells_for(form, 0), &form->key);
    void **rows = map_get(&form->rows, buffer_text(&form->key), count * sizeof *rows, &added);
    for (size_t i = 0; i < count; i++) {
        if (added)
            rows[i] = observer_row(form->observer, plan, cells_for(form, i));
        form->observer->observe(form->observer, rows[i], form->measures[i].value);
    }
}

static void read_rows(struct table_form *form)
{
    while (keyed_table_next(&form->keyed)) {
        if (!parse_values(form))
            continue;
        if (form->keyed.columns.count > 1)
            observe_wide_row(form);
        else
            observer_add(form->observer, &form->keyed.plan, cells_for(form, 0),
                         form->measures->value);
        form->keyed.reading->bad_records.good_count++;
    }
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

static void read_table(struct reading *reading)
{
    struct table_form form = {.observer = reading_unmarked_observer(reading)};
    struct arena *arena = &form.rows.arena;
    const char *const *names = rule_of(reading).names;

    if (!keyed_table_open(&form.keyed, reading, rule_of(reading)))
        refuse_header(reading->input, names);
    form.measures = arena_new(arena, form.keyed.columns.count * sizeof *form.measures);
    for (size_t i = 0; names[i]; i++)
        form.measures[i].counter = arena_copy(arena, text_from(names[i]));
    read_rows(&form);

    map_release(&form.rows);
    buffer_release(&form.key);
    keyed_table_release(&form.keyed);
}

static enum form_fit recognises(const struct reading *reading, struct head head)
{
    struct header_rule rule = rule_of(reading);
    enum form_fit fit = keyed_table_recognises(reading, head, &rule);

    return reading->value_columns ? MAX(fit, FIT_DOUBTFUL) : fit;
}

const struct form TABLE_FORM = {"table", recognises, .read = read_table};
