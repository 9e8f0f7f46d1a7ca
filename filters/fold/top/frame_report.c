#include "filters/fold/top/frame_report.h"

#include "common/number/format.h"
#include "common/number/units.h"
#include "common/report/table.h"

enum { ROWS_ON_A_TERMINAL = 30, LONG_NAME = 80 };

struct row {
    struct decimal keys[2]; /* rows go by the first and then the second, both falling */
    struct text name;
    frame_id id;
};

struct printer {
    const struct frame_report *report;
    const struct frame_sums *sums;
    const struct comparison *comparison;
    struct table table;
};

static struct decimal sort_key(const struct comparison *comparison, struct weights weights)
{
    return comparison->has_base ? comparison_change(comparison, &weights).size : weights.profile;
}

static int compare_rows(const void *first, const void *second)
{
    const struct row *a = first, *b = second;
    int order = decimal_compare(b->keys[0], a->keys[0]);

    if (!order)
        order = decimal_compare(b->keys[1], a->keys[1]);
    return order ? order : text_compare(a->name, b->name);
}

static struct row *sort_rows(const struct printer *printer, size_t *count)
{
    const struct frame_sums *sums = printer->sums;
    struct row *rows = memory_new(sums->states.count, sizeof *rows);
    bool total_is_first = printer->report->order == ORDER_BY_TOTAL;

    *count = 0;
    for (frame_id id = 0; id < sums->states.count; id++) {
        if (!sums->states.items[id].last_stack)
            continue;
        struct row *row = &rows[(*count)++];
        *row = (struct row){.name = sums->frames.names.items[id], .id = id};
        row->keys[total_is_first] = sort_key(printer->comparison, weight_sums_get(&sums->self, id));
        row->keys[!total_is_first] =
            sort_key(printer->comparison, weight_sums_get(&sums->total, id));
    }
    qsort(rows, *count, sizeof *rows, compare_rows);
    return rows;
}

/* A terminal gets the short heading, which leaves more room for the frames' names. */
static void add_column(struct table *table, const char *heading, const char *short_heading,
                       enum column_kind kind)
{
    table_add_column(table, text_from(table->format == TABLE_PEOPLE ? short_heading : heading),
                     kind);
}

static void add_columns(struct printer *printer)
{
    struct table *table = &printer->table;
    bool by_self = printer->report->order == ORDER_BY_SELF;

    if (printer->sums->view != VIEW_ALL) {
        table_add_column(table, TEXT("share"), COLUMN_SHARE);
        table_add_column(table, TEXT("weight"), COLUMN_AMOUNT);
    } else if (printer->comparison->has_base) {
        add_column(table, "self_change", "self", COLUMN_CHANGE);
        add_column(table, "base_self", "was", COLUMN_AMOUNT);
        add_column(table, "self", "now", COLUMN_AMOUNT);
        add_column(table, "total_change", "total", COLUMN_CHANGE);
        add_column(table, "base_total", "was", COLUMN_AMOUNT);
        add_column(table, "total", "now", COLUMN_AMOUNT);
    } else {
        add_column(table, "self_share", "self%", by_self ? COLUMN_SHARE : COLUMN_PERCENT);
        table_add_column(table, TEXT("self"), COLUMN_AMOUNT);
        add_column(table, "total_share", "total%", by_self ? COLUMN_PERCENT : COLUMN_SHARE);
        table_add_column(table, TEXT("total"), COLUMN_AMOUNT);
    }
    table_add_column(table, TEXT("name"), COLUMN_NAME);
}

static struct decimal whole_weight(const struct printer *printer)
{
    return printer->sums->view == VIEW_ALL ? printer->comparison->total.profile
                                           : printer->sums->matched;
}

static void add_weights(struct printer *printer, const struct weight_sums *sums, frame_id id)
{
    struct table *table = &printer->table;
    struct weights weights = weight_sums_get(sums, id);

    if (printer->comparison->has_base) {
        table_add_double(table, comparison_change(printer->comparison, &weights).fraction, 6);
        table_add_decimal(table, weights.base);
    } else {
        table_add_share(table, decimal_to_double(weights.profile),
                        decimal_to_double(whole_weight(printer)));
    }
    table_add_decimal(table, weights.profile);
}

static void add_row(struct printer *printer, const struct row *row)
{
    if (printer->sums->view == VIEW_ALL)
        add_weights(printer, &printer->sums->self, row->id);
    add_weights(printer, &printer->sums->total, row->id);
    table_add_text(&printer->table, row->name);
}

/* Says what the shares and changes are parts of, and how many rows were left out. */
static void add_note(struct printer *printer, size_t rows_left_out, bool has_long_generics)
{
    const struct comparison *comparison = printer->comparison;
    double whole = decimal_to_double(whole_weight(printer));
    struct buffer note = {};

    buffer_add_string(&note, printer->sums->view == VIEW_ALL ? "The profile weighs "
                                                             : "The stacks with a match weigh ");
    units_add_amount(&note, whole);
    if (printer->sums->view != VIEW_ALL || comparison->has_base) {
        struct decimal other =
            comparison->has_base ? comparison->total.base : comparison->total.profile;
        buffer_add_string(&note, ", which is ");
        format_percent(&note, share_of(whole, decimal_to_double(other)), 1);
        buffer_add_string(&note, comparison->has_base ? " of the base" : " of the profile");
    }
    buffer_add_byte(&note, '.');
    if (rows_left_out)
        buffer_printf(&note, " %zu more row%s; see --top.", rows_left_out, plural(rows_left_out));
    table_add_note(&printer->table, buffer_text(&note));
    if (has_long_generics)
        table_add_note(&printer->table, TEXT("fold-prune --no-generics shortens the names."));
    buffer_release(&note);
}

void frame_report_print(const struct frame_report *report, const struct frame_sums *sums,
                        const struct comparison *comparison)
{
    struct printer printer = {report, sums, comparison};
    size_t count;
    struct row *rows = sort_rows(&printer, &count);
    size_t shown = count;
    bool has_long_generics = false;

    table_start(&printer.table, report->format, TABLE_TSV);
    if (report->has_row_limit)
        shown = MIN(count, report->row_limit);
    else if (report->format == TABLE_UNCHOSEN && printer.table.format == TABLE_PEOPLE)
        shown = MIN(count, ROWS_ON_A_TERMINAL);
    add_columns(&printer);
    for (size_t i = 0; i < shown; i++) {
        add_row(&printer, &rows[i]);
        has_long_generics |= rows[i].name.length > LONG_NAME && text_has(rows[i].name, '<');
    }
    if (printer.table.format == TABLE_PEOPLE)
        add_note(&printer, count - shown, has_long_generics);
    table_finish(&printer.table);
    free(rows);
}
