#include "filters/counter/formats/merged_reader.h"

#include "common/base/escape.h"
#include "filters/counter/sums/integer_sums.h"

enum figure { COUNT, MISSING, TOTAL, LEAST, GREATEST, SUMSQ, FIGURE_COUNT };

static const char *const NAMES[] = {FIGURE_NAMES, "counter", NULL};
const struct header_rule MERGED_HEADER = {NAMES, .is_ours = true};

void merged_reader_start(struct merged_reader *reader, struct input *input, struct labels *labels,
                         struct bad_records *bad_records)
{
    *reader = (struct merged_reader){
        .keyed = {.table = {.input = input},
                  .plan = {.labels = labels, .input = input, .keeps_thread = true},
                  .bad_records = bad_records,
                  .rule = MERGED_HEADER}};
    mpz_inits(reader->left, reader->right, NULL);
    if (!keyed_table_start(&reader->keyed))
        diag_die_at(input->name, input->line + 1,
                    "expected a header that names counter, count, missing, total, min, max and "
                    "sumsq; pass other input through counter-merge first");
}

static inline bool parse_short(struct text text, uint64_t *number)
{
    return text.length && decimal_read_digits(text, number) == text.length;
}

static bool parse_count(struct text text, uint64_t *count)
{
    return parse_short(text, count) || number_parse_unsigned(text, count);
}

/* Most rows hold only integers that need no GMP. Whatever this refuses takes the general way. */
static bool parse_integers(const struct keyed_table *keyed, struct figures *figures)
{
    const struct text *cells = keyed->table.cells.list.items;
    const int *columns = keyed->columns.items;
    struct text low_digits = cells[columns[SUMSQ]];
    uint64_t numbers[SUMSQ], high = 0, low;

    for (enum figure figure = COUNT; figure < SUMSQ; figure++)
        if (!parse_short(cells[columns[figure]], &numbers[figure]))
            return false;
    if (low_digits.length > NUMBER_SAFE_DIGITS) {
        struct text high_digits = {low_digits.data, low_digits.length - NUMBER_SAFE_DIGITS};
        if (!parse_short(high_digits, &high))
            return false;
        low_digits = text_after(low_digits, high_digits.length);
    }
    if (!parse_short(low_digits, &low))
        return false;

    struct integer_sums sums = {numbers[COUNT], numbers[TOTAL], numbers[LEAST], numbers[GREATEST],
                                (uint128)high * POWERS_OF_TEN[NUMBER_SAFE_DIGITS] + low};
    if (!integer_sums_are_sound(&sums))
        return false;
    *figures = integer_sums_to_figures(&sums);
    figures->missing = numbers[MISSING];
    return true;
}

static bool parse_figure(enum figure figure, struct text text, struct figures *figures)
{
    switch (figure) {
    case COUNT:
        return parse_count(text, &figures->count);
    case MISSING:
        return parse_count(text, &figures->missing);
    case TOTAL:
        return limbs_parse(text, DECIMAL_PLACES, figures->total, TOTAL_LIMBS);
    case SUMSQ:
        return limbs_parse(text, SUMSQ_PLACES, figures->sumsq, SUMSQ_LIMBS);
    default:
        return value_parse(text, figure == LEAST ? &figures->min : &figures->max);
    }
}

static const char *explain(struct merged_reader *reader, enum figure figure, struct text text)
{
    if (!decimal_is_well_formed(text) || figure == LEAST || figure == GREATEST)
        return table_reader_explain(&reader->keyed.table, reader->keyed.columns.items[figure]);
    reader->problem.length = 0;
    buffer_printf(&reader->problem, "%s cannot be '%.*s'; has a spreadsheet rewritten it?",
                  NAMES[figure], TEXT_SHOWN(text));
    return buffer_string(&reader->problem);
}

/* Returns the row's problem, or NULL. */
static const char *parse_figures(struct merged_reader *reader, struct figures *figures)
{
    struct keyed_table *keyed = &reader->keyed;

    if (parse_integers(keyed, figures))
        return NULL;
    for (enum figure figure = COUNT; figure < FIGURE_COUNT; figure++) {
        struct text text = table_reader_number(&keyed->table, keyed->columns.items[figure]);
        if (!parse_figure(figure, text, figures))
            return explain(reader, figure, text);
    }
    bool is_empty = !figures->count;
    if ((figures->min == VALUE_MISSING) != is_empty || (figures->max == VALUE_MISSING) != is_empty)
        return "min and max must be empty when count is 0, and only then";

    const char *contradiction = figures_contradiction(figures, reader->left, reader->right);
    if (!contradiction)
        return NULL;
    reader->problem.length = 0;
    buffer_printf(&reader->problem, "%s; was the row cut, edited or rounded?", contradiction);
    return buffer_string(&reader->problem);
}

static struct text make_key(struct merged_reader *reader)
{
    struct table_reader *table = &reader->keyed.table;
    struct text *cells = table->cells.list.items;

    if (table->dialect.separator != '\t')
        for (size_t i = 0; i < table->names.count; i++)
            if (cells[i].length && *cells[i].data == '\'')
                cells[i] = escape_csv_unguard(cells[i]);
    reader->key.length = 0;
    key_plan_write(&reader->keyed.plan, cells, &reader->key);
    return buffer_text(&reader->key);
}

bool merged_reader_next(struct merged_reader *reader, struct merged_row *row)
{
    while (keyed_table_next(&reader->keyed)) {
        const char *problem = parse_figures(reader, &row->figures);
        if (!problem) {
            reader->keyed.bad_records->good_count++;
            row->key = make_key(reader);
            return true;
        }
        keyed_table_reject(&reader->keyed, problem);
    }
    return false;
}

void merged_reader_release(struct merged_reader *reader)
{
    keyed_table_release(&reader->keyed);
    buffer_release(&reader->key);
    buffer_release(&reader->problem);
    mpz_clears(reader->left, reader->right, NULL);
}
