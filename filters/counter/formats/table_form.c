#include "filters/counter/formats/table_form.h"

#include "filters/counter/formats/keyed_table.h"
#include "filters/counter/formats/line_memo.h"
#include "filters/counter/formats/total_row.h"

static struct header_rule rule_of(const struct reading *reading)
{
    static const char *const value[] = {"value", nullptr};
    return (struct header_rule){reading->value_columns ? reading->value_columns : value,
                                .splits_at_blanks = true};
}

struct table_form {
    struct observer *observer;
    struct keyed_table keyed;
    struct total_row totals;
    struct text *counters; /* the name of each column of numbers */
    scaled *values;        /* in those columns of the latest row */
    struct map rows;       /* from the key of a row's first column to the observer's rows for all */
    struct buffer key;
};

/* A row is taken whole or not at all. Returns its problem, or null. */
static const char *parse_values(struct table_form *form)
{
    struct keyed_table *keyed = &form->keyed;

    for (size_t i = 0; i < keyed->columns.count; i++) {
        int column = keyed->columns.items[i];
        if (!value_parse(table_reader_number(&keyed->table, column), &form->values[i]))
            return table_reader_explain(&keyed->table, column);
    }
    return nullptr;
}

/* The latest row's cells, followed by the name of one column's counter. */
static const struct text *cells_for(struct table_form *form, size_t column)
{
    struct table_reader *table = &form->keyed.table;

    ARRAY_RESERVE(&table->cells.list, table->names.count + 1);
    table->cells.list.items[table->names.count] = form->counters[column];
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
        form->observer->observe(form->observer, rows[i], form->values[i]);
    }
}

/* Deals with the latest row, and says whether it is an ordinary observation. */
static bool take_row(struct table_form *form)
{
    struct keyed_table *keyed = &form->keyed;
    const char *problem = keyed->table.problem;

    if (table_reader_repeats_header(&keyed->table) || problem || (problem = parse_values(form))) {
        if (keyed_table_reject(keyed, problem))
            total_row_end_table(&form->totals);
        return false;
    }
    table_reader_accept(&keyed->table);
    bool is_ordinary = total_row_add(&form->totals, form->values);
    if (keyed->columns.count > 1)
        observe_wide_row(form);
    else
        observer_add(form->observer, &keyed->plan, cells_for(form, 0), *form->values);
    keyed->reading->bad_records.good_count++;
    return is_ordinary;
}

/* Takes a line that the memo does not know. Returns false if the memo no longer holds after it. */
static bool take_new_line(struct table_form *form, struct line_memo *memo, size_t index)
{
    struct table_reader *table = &form->keyed.table;
    struct text line = line_memo_take(memo, index), value = memo->values[index];
    uint64_t number = table->input->line;

    if (!text_trim(line).length)
        return true;
    input_put_back(table->input, line);
    if (!table_reader_next(table))
        return false;
    bool is_ordinary = take_row(form);
    if (table->input->line != number || !table->seen.row_count)
        return false;
    if (is_ordinary && value.length &&
        table_reader_cell(table, *form->keyed.columns.items).data == value.data)
        *(void **)memo->entries[index] =
            observer_row(form->observer, &form->keyed.plan, cells_for(form, 0));
    observer_flush(form->observer);
    return true;
}

/* Reads rows whose labels repeat, and whose one value comes last, without splitting them. */
static void read_with_memo(struct table_form *form, struct line_memo *memo)
{
    struct observer *observer = form->observer;
    scaled value;

    while (line_memo_next_batch(memo)) {
        for (size_t i = 0; i < memo->count; i++)
            if (*(void **)memo->entries[i])
                observer_prefetch(*(void **)memo->entries[i]);
        for (size_t i = 0; i < memo->count; i++) {
            void *row = *(void **)memo->entries[i];
            if (row && value_parse(memo->values[i], &value)) {
                observer->observe(observer, row, value);
                total_row_add_ordinary(&form->totals, 0, value);
                form->keyed.reading->bad_records.good_count++;
            } else if (!take_new_line(form, memo, i)) {
                return;
            }
        }
    }
}

static void read_rows(struct table_form *form)
{
    struct table_reader *table = &form->keyed.table;
    struct line_memo memo;

    line_memo_init(&memo, table->input, table->dialect.separator, sizeof(void *));
    if (form->keyed.columns.count == 1 && table->dialect.separator != ';' &&
        (size_t)*form->keyed.columns.items + 1 == table->names.count)
        read_with_memo(form, &memo);
    line_memo_release(&memo);
    while (table_reader_next(table))
        take_row(form);
    total_row_end_table(&form->totals);
}

[[noreturn]] static void refuse_header(const struct input *input, const char *const *names)
{
    struct buffer list = {};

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
    form.values = arena_new(arena, form.keyed.columns.count * sizeof *form.values);
    form.counters = arena_new(arena, form.keyed.columns.count * sizeof *form.counters);
    for (size_t i = 0; names[i]; i++)
        form.counters[i] = arena_copy(arena, text_from(names[i]));
    total_row_init(&form.totals, &form.keyed, arena);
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
