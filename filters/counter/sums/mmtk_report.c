#include "common/base/escape.h"
#include "common/io/diag.h"
#include "common/io/output.h"
#include "common/number/format.h"
#include "filters/counter/keys/key.h"
#include "filters/counter/keys/short_name.h"
#include "filters/counter/sums/figures.h"
#include "filters/counter/sums/merge_report.h"

enum { PLACES = 3, MILLISECOND_DIGITS = 6 };

struct report {
    const struct labels *labels;
    struct map units;   /* from a counter to its unit */
    struct map work;    /* from a short name and a counter, as a key, to figures */
    struct map counts;  /* from a short name to its greatest count */
    struct map columns; /* from a column's name to its value as text */
    struct figures all_time;
    struct name_shortener shortener;
    struct buffer name, value;
    mpz_t divisor, quotient, rest;
};

static bool is_time(struct text counter)
{
    return text_equals(counter, TEXT("time"));
}

static void check_unit(struct report *report, struct text counter, struct text unit)
{
    bool added;
    struct text *known = map_get(&report->units, counter, sizeof *known, &added);

    if (added)
        *known = unit;
    if (is_time(counter) && unit.length && !text_equals(unit, TEXT("ns")))
        diag_die("-f mmtk needs time in ns, not in '%.*s'", TEXT_SHOWN(unit));
    if (!is_time(counter) && !text_equals(unit, *known))
        diag_die("-f mmtk cannot add %.*s in '%.*s' to %.*s in '%.*s'; convert one of them",
                 TEXT_SHOWN(counter), TEXT_SHOWN(unit), TEXT_SHOWN(counter), TEXT_SHOWN(*known));
}

static void gather_row(struct report *report, const struct figures *row)
{
    const struct labels *labels = report->labels;
    struct text key = map_key(row), name = key_value(key, labels->name->tag);
    struct text counter = key_value(key, labels->counter->tag);

    if (!name.length)
        diag_die("-f mmtk needs a name in every row, and %s has none; set one with -l name=NAME",
                 key_describe(&report->name, key));
    check_unit(report, counter, key_value(key, labels->unit->tag));
    report->name.length = 0;
    key_add(&report->name, labels->name->tag, short_name(&report->shortener, name));
    key_add(&report->name, labels->counter->tag, counter);
    figures_merge(map_get(&report->work, buffer_text(&report->name), sizeof *row, nullptr), row);
    if (is_time(counter))
        figures_merge(&report->all_time, row);
}

/* Makes a column of report->name and report->value, but leaves out the name's suffix afterwards. */
static void add_column(struct report *report, const char *suffix)
{
    size_t stem = report->name.length;
    bool added;

    buffer_add_string(&report->name, suffix);
    struct text name = buffer_text(&report->name);
    struct text *value = map_get(&report->columns, name, sizeof *value, &added);
    if (!added)
        diag_die("-f mmtk would have two columns named %.*s; take the dots out of the names",
                 TEXT_SHOWN(name));
    *value = arena_copy(&report->columns.arena, buffer_text(&report->value));
    report->name.length = stem;
    report->value.length = 0;
}

/* Rounds half to even. A total is below 2^128, so its thousandths may not fit 128 bits. */
static void format_rounded(struct report *report, mpz_srcptr number)
{
    mpz_set(report->quotient, number);
    divide_half_even(report->quotient, report->divisor, report->rest);
    if (mpz_sgn(report->quotient) < 0)
        buffer_add_byte(&report->value, '-');
    uint64_t fraction = mpz_tdiv_q_ui(report->quotient, report->quotient, POWERS_OF_TEN[PLACES]);
    format_wide(&report->value, limbs_magnitude(report->quotient));
    format_fraction(&report->value, fraction, PLACES);
}

static void add_extreme(struct report *report, const char *suffix, const scaled *extreme,
                        const char *undefined)
{
    if (extreme)
        format_rounded(report, limbs_view_wide(&(struct limbs_view){}, *extreme));
    else
        buffer_add_string(&report->value, undefined);
    add_column(report, suffix);
}

/* Their names start with report->name. */
static void add_figures(struct report *report, const struct figures *figures, bool is_in_ns)
{
    mpz_set_ui(report->divisor, POWERS_OF_TEN[DECIMAL_PLACES - PLACES]);
    if (is_in_ns)
        mpz_mul_ui(report->divisor, report->divisor, POWERS_OF_TEN[MILLISECOND_DIGITS]);
    format_rounded(report, limbs_view(&(struct limbs_view){}, figures->total, TOTAL_LIMBS));
    add_column(report, ".total");
    add_extreme(report, ".min", figures->count ? &figures->min : nullptr, "inf");
    add_extreme(report, ".max", figures->count ? &figures->max : nullptr, "-inf");
}

static void name_work(struct report *report, struct text name)
{
    buffer_set(&report->name, TEXT("work."));
    buffer_add(&report->name, name);
}

static void add_columns(struct report *report)
{
    uint128 all_counts = 0;

    MAP_FOR_EACH (struct figures, work, &report->work) {
        struct text key = map_key(work), name = key_take(&key, report->labels->name->tag);
        struct text counter = key_take(&key, report->labels->counter->tag);
        uint64_t *count = map_get(&report->counts, name, sizeof *count, nullptr);

        *count = MAX(*count, work->count);
        name_work(report, name);
        buffer_add_byte(&report->name, '.');
        buffer_add(&report->name, counter);
        add_figures(report, work, is_time(counter));
    }
    MAP_FOR_EACH (uint64_t, count, &report->counts) {
        all_counts += *count;
        name_work(report, map_key(count));
        format_unsigned(&report->value, *count);
        add_column(report, ".count");
    }
    buffer_set(&report->name, TEXT("total-work"));
    format_wide(&report->value, all_counts);
    add_column(report, ".count");
    buffer_add(&report->name, TEXT(".time"));
    add_figures(report, &report->all_time, true);
}

static void print_line(struct text *const *columns, size_t count, bool of_names)
{
    for (size_t i = 0; i < count; i++) {
        escape_tsv(output_buffer(), of_names ? map_key(columns[i]) : *columns[i]);
        output_write(TEXT("\t"));
    }
    output_write(TEXT("\n"));
}

void mmtk_report_print(const struct map *rows, const struct labels *labels)
{
    struct report report = {.labels = labels};

    mpz_inits(report.divisor, report.quotient, report.rest, nullptr);
    MAP_FOR_EACH (struct figures, row, rows)
        gather_row(&report, row);
    add_columns(&report);

    struct text **columns = map_sorted(&report.columns, nullptr);
    output_write(
        TEXT("============================ MMTk Statistics Totals ============================\n"));
    print_line(columns, map_count(&report.columns), true);
    print_line(columns, map_count(&report.columns), false);
    output_write(
        TEXT("------------------------------ End MMTk Statistics -----------------------------\n"));

    free(columns);
    map_release(&report.units);
    map_release(&report.work);
    map_release(&report.counts);
    map_release(&report.columns);
    name_shortener_release(&report.shortener);
    buffer_release(&report.name);
    buffer_release(&report.value);
    mpz_clears(report.divisor, report.quotient, report.rest, nullptr);
}
