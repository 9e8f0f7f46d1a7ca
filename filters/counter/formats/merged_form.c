#include "filters/counter/formats/merged_form.h"

#include "common/base/escape.h"
#include "filters/counter/formats/torn_row.h"

enum figure { COUNT, MISSING, TOTAL, LEAST, GREATEST, SUMSQ, FIGURE_COUNT };

static const char *const NAMES[] = {FIGURE_NAMES, "counter", nullptr};
static const struct header_rule HEADER = {NAMES, .is_ours = true};

static const struct notice NO_NEWLINE = {
    "the last row has no newline, so its last figure may be cut short"};

struct merged_reader {
    struct keyed_table keyed;
    struct buffer problem;
};

INLINE bool parse_count(struct text text, uint64_t *count)
{
    return (text.length && decimal_read_digits(text, count) == text.length) ||
           number_parse_unsigned(text, count);
}

INLINE bool parse_figure(enum figure figure, struct text text, struct figures *figures)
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
    if (!text.length && figure == SUMSQ)
        return TORN_ROW_PROBLEM;
    if (!decimal_is_well_formed(text) || figure == LEAST || figure == GREATEST)
        return table_reader_explain(&reader->keyed.table, reader->keyed.columns.items[figure]);
    return buffer_format(&reader->problem, "%s cannot be '%.*s'; has a spreadsheet rewritten it?",
                         NAMES[figure], TEXT_SHOWN(text));
}

/* Returns the row's problem, or null. */
static const char *parse_figures(struct merged_reader *reader, struct figures *figures)
{
    struct keyed_table *keyed = &reader->keyed;

#pragma GCC unroll 6
    for (enum figure figure = COUNT; figure < FIGURE_COUNT; figure++) {
        struct text text = table_reader_number(&keyed->table, keyed->columns.items[figure]);
        if (!parse_figure(figure, text, figures))
            return explain(reader, figure, text);
    }
    bool is_empty = !figures->count;
    if ((figures->min == VALUE_MISSING) != is_empty || (figures->max == VALUE_MISSING) != is_empty)
        return "min and max must be empty when count is 0, and only then";

    const char *contradiction = figures_contradiction(figures);
    if (!contradiction)
        return nullptr;
    return buffer_format(&reader->problem, "%s; was the row cut, edited or rounded?",
                         contradiction);
}

static void observe_row(struct keyed_table *keyed, const struct figures *figures)
{
    struct reading *reading = keyed->reading;
    struct text *cells = keyed->table.cells.list.items;

    if (keyed->table.dialect.separator != '\t')
        for (size_t i = 0; i < keyed->table.names.count; i++)
            if (cells[i].length && *cells[i].data == '\'')
                cells[i] = escape_csv_unguard(cells[i]);
    reading->bad_records.good_count++;
    if (input_is_cut(reading->input))
        reading_note(reading, &NO_NEWLINE, reading->input->line);
    bool is_run = reading->takes_totals && (figures->count || figures->missing);
    observer_add_figures(is_run ? &reading->run.parts : reading->observer, &keyed->plan, cells,
                         figures);
    if (is_run)
        run_totals_end(&reading->run, RUN_MISSING_IF_ANY_PART_IS, reading->input);
}

static void take_row(struct merged_reader *reader)
{
    struct keyed_table *keyed = &reader->keyed;
    struct figures figures;

    if (table_reader_repeats_header(&keyed->table))
        return;
    const char *problem =
        keyed->table.problem ? keyed->table.problem : parse_figures(reader, &figures);
    if (problem)
        torn_row_reject(keyed, problem);
    else
        observe_row(keyed, &figures);
}

static void read_merged(struct reading *reading)
{
    struct merged_reader reader = {};

    if (!keyed_table_open(&reader.keyed, reading, HEADER))
        diag_die_at(reading->input->name, reading->input->line + 1,
                    "expected a header that names counter, count, missing, total, min, max and "
                    "sumsq; pass other input through counter-merge first");
    reader.keyed.table.is_header = torn_row_ends_in_header;
    while (table_reader_next(&reader.keyed.table))
        take_row(&reader);
    keyed_table_release(&reader.keyed);
    buffer_release(&reader.problem);
}

static enum form_fit recognises(const struct reading *reading, struct head head)
{
    return keyed_table_recognises(reading, head, &HEADER);
}

const struct form MERGED_FORM = {"merged", recognises, .read = read_merged};
