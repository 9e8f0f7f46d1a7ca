#include "filters/counter/formats/total_row.h"

enum { MOST_PLACES = 2 * NUMBER_SAFE_DIGITS }; /* that a value has, before and after its point */

enum word { TOTAL, SUM, AVERAGE, MEAN, NO_WORD };

void total_row_init(struct total_row *totals, struct keyed_table *keyed, struct arena *arena)
{
    *totals =
        (struct total_row){keyed, arena_new(arena, keyed->columns.count * sizeof *totals->columns)};
}

static enum word word_of(struct text cell)
{
    static const struct text words[] = {{"total", 5}, {"sum", 3}, {"average", 7}, {"mean", 4}};

    cell = text_trim(cell);
    text_drop_suffix(&cell, TEXT(":"));
    for (enum word word = TOTAL; word < NO_WORD; word++)
        if (cell.length == words[word].length && to_lower(*cell.data) == *words[word].data &&
            text_equals_any_case(cell, words[word]))
            return word;
    return NO_WORD;
}

/* Whether `shown`, which has this value, is the column's total or mean to its last digit. */
static bool sums_up(const struct column_total *column, bool is_mean, struct text shown,
                    scaled value)
{
    int64_t place = MIN(MAX(decimal_last_place(shown) + DECIMAL_PLACES, 0), MOST_PLACES);
    uint64_t divisor = is_mean ? column->count : 1;
    struct limbs_view view;
    mpz_t error, unit;

    mpz_inits(error, unit, nullptr);
    mpz_mul_ui(error, limbs_view_wide(&view, value), divisor);
    mpz_sub(error, error, limbs_view(&view, column->total, TOTAL_LIMBS));
    mpz_mul_2exp(error, error, 1);
    mpz_ui_pow_ui(unit, 10, (unsigned long)place);
    mpz_mul_ui(unit, unit, divisor);
    bool is_within_half = mpz_cmpabs(error, unit) <= 0;
    mpz_clears(error, unit, nullptr);
    return is_within_half;
}

static bool sums_up_all(const struct total_row *totals, bool is_mean, const scaled *values)
{
    struct keyed_table *keyed = totals->keyed;
    bool has_several = false;

    for (size_t i = 0; i < keyed->columns.count; i++) {
        if (values[i] == VALUE_MISSING)
            continue;
        struct text shown = table_reader_number(&keyed->table, keyed->columns.items[i]);
        if (!sums_up(&totals->columns[i], is_mean, shown, values[i]))
            return false;
        has_several |= totals->columns[i].count >= 2;
    }
    return has_several;
}

bool total_row_add(struct total_row *totals, const scaled *values)
{
    struct table_reader *table = &totals->keyed->table;

    for (size_t i = 0; i < table->names.count; i++) {
        enum word word = word_of(table_reader_cell(table, (int)i));
        if (word == NO_WORD || totals->ordinary_words >> word & 1)
            continue;
        if (sums_up_all(totals, word >= AVERAGE, values)) {
            totals->line = totals->line ? totals->line : table->line_number;
            return false;
        }
        totals->ordinary_words |= 1U << word;
    }
    for (size_t i = 0; i < totals->keyed->columns.count; i++)
        total_row_add_ordinary(totals, i, values[i]);
    return true;
}

void total_row_end_table(struct total_row *totals)
{
    if (totals->line)
        diag_die_at(totals->keyed->table.input->name, totals->line,
                    "this row is the total or mean of those above, and no observation; remove it");
    memset(totals->columns, 0, totals->keyed->columns.count * sizeof *totals->columns);
}
