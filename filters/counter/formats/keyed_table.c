#include "filters/counter/formats/keyed_table.h"

#include "common/base/escape.h"
#include "filters/counter/formats/lines_form.h"

static struct text next_content(struct text lines)
{
    struct text line = {lines.data, 0};
    while (!line.length && text_take_field(&lines, '\n', &line))
        line = text_trim_end(line);
    return line;
}

static bool is_good_row(struct table_reader *table, const struct header_rule *rule,
                        struct text line)
{
    int column = table_reader_column(table, text_from(*rule->names));

    return line.length && cells_split(&table->cells, line, table->dialect) == CELLS_SPLIT &&
           table->cells.list.count == table->names.count &&
           value_parse(table_reader_cell(table, column), &(scaled){});
}

/* Whether a header stands below other lines, and is not a stray line amid input of another form. */
static bool has_lower_header(const struct reading *reading, struct table_reader *table,
                             struct head head, const struct header_rule *rule)
{
    struct text header = table_reader_locate_header(table, head.lines, rule);

    if (!header.data || lines_form_is_observation(text_trim_end(header)))
        return false;
    struct text row = next_content(text_between(text_end(header), text_end(head.lines)));
    bool has_separators = table->dialect.separator != ' ' && table->names.count > 1;
    bool is_amid_lines =
        lines_form_is_observation(head.first) && (!row.length || lines_form_is_observation(row));
    if (is_amid_lines)
        return !reading->bad_records.skip_bad && is_good_row(table, rule, row);
    return has_separators || is_good_row(table, rule, row);
}

enum form_fit keyed_table_recognises(const struct reading *reading, struct head head,
                                     const struct header_rule *rule)
{
    struct table_reader table = table_reader_new(reading->input);
    enum form_fit fit = FIT_NONE;

    if ((reading->value_columns || !lines_form_is_observation(head.first)) &&
        table_reader_adopt_header(&table, head.first, rule))
        fit = table.dialect.separator == ' ' ? FIT_DOUBTFUL : FIT_SURE;
    else if (has_lower_header(reading, &table, head, rule))
        fit = FIT_DOUBTFUL;
    table_reader_release(&table);
    return fit;
}

/* With --values the reader puts a counter's name in the cell after the last. */
static bool has_counter_cell(const struct keyed_table *keyed)
{
    return keyed->rule.names == keyed->reading->value_columns;
}

static struct label *label_of(struct keyed_table *keyed, size_t column)
{
    struct text name = keyed->table.names.items[column];
    bool is_guarded = keyed->rule.is_ours && keyed->table.dialect.separator != '\t';
    struct label *label =
        labels_get(keyed->plan.labels, is_guarded ? escape_csv_unguard(name) : name);

    if (has_counter_cell(keyed) && label == keyed->plan.labels->counter)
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
    if (has_counter_cell(keyed))
        key_plan_add(&keyed->plan, keyed->plan.labels->counter, width);
    key_plan_finish(&keyed->plan);
    free(holds_numbers);
}

bool keyed_table_open(struct keyed_table *keyed, struct reading *reading, struct header_rule rule)
{
    *keyed = (struct keyed_table){reading, table_reader_new(reading->input), .rule = rule};
    keyed->rule.is_data = lines_form_is_observation;
    key_plan_init(&keyed->plan, reading->labels, reading->input);
    keyed->plan.keeps_thread = rule.is_ours;
    if (!table_reader_find_header(&keyed->table, &keyed->rule))
        return false;
    follow_header(keyed);
    return true;
}

bool keyed_table_adopt(struct keyed_table *keyed, struct text header)
{
    if (!table_reader_adopt_header(&keyed->table, header, &keyed->rule))
        return false;
    follow_header(keyed);
    return true;
}

bool keyed_table_reject(struct keyed_table *keyed, const char *problem)
{
    struct table_reader *table = &keyed->table;

    if (table_reader_repeats_header(table))
        return true;
    if (*table->line.data == '#')
        return false;
    /* What a killed writer left of a row may look like a header. */
    if (!input_is_cut(table->input) && table_reader_follow_header(table, &keyed->rule)) {
        follow_header(keyed);
        return true;
    }
    bad_records_reject(&keyed->reading->bad_records, table->input, table->line_number, "%s",
                       problem);
    return false;
}

void keyed_table_release(struct keyed_table *keyed)
{
    table_reader_release(&keyed->table);
    key_plan_release(&keyed->plan);
    free(keyed->columns.items);
}
