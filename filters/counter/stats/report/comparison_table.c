#include "filters/counter/stats/report/comparison_table.h"

#include <inttypes.h>

#include "filters/counter/keys/label_columns.h"
#include "filters/counter/stats/estimate.h"
#include "filters/counter/stats/report/digest.h"
#include "filters/counter/stats/report/figure_columns.h"

static const struct figure_column PAIR_COLUMNS[] = {
    {"count", COLUMN_NUMBER},      {"mean", COLUMN_MEASURE},
    {"base", COLUMN_MEASURE},      {"ratio", COLUMN_RATIO},
    {"low", COLUMN_RATIO},         {"high", COLUMN_RATIO},
    {"base_count", COLUMN_NUMBER}, {"outliers", COLUMN_AMOUNT},
    {"verdict", COLUMN_TEXT},      {},
};

static const struct figure_column MEAN_COLUMNS[] = {
    {"count", COLUMN_AMOUNT}, {"ratio", COLUMN_RATIO},  {"low", COLUMN_RATIO},
    {"high", COLUMN_RATIO},   {"verdict", COLUMN_TEXT}, {},
};

/* Which columns a table fills. People see the verdict as the row's remark. */
struct columns {
    struct label_columns labels;
    bool has_pairs, has_both_counts;
};

static void add_count_if(struct table *table, bool is_shown, uint64_t count)
{
    if (is_shown)
        table_add_integer(table, count);
    else
        table_add_undefined(table);
}

/* Without a column of its own, a base's count that differs follows the row's: "10/9". */
static void add_count(struct table *table, const struct columns *columns,
                      const struct finding *finding)
{
    if (finding->base && !columns->has_both_counts && finding->base_count != finding->count) {
        buffer_printf(table_begin_number(table), "%" PRIu64 "/%" PRIu64, finding->count,
                      finding->base_count);
        table_end_cell(table);
    } else {
        /* A geometric mean among pairs has its count in its name. */
        add_count_if(table, finding->base || !columns->has_pairs, finding->count);
    }
}

static void add_row(struct table *table, const struct columns *columns, struct text key,
                    const struct finding *finding)
{
    label_columns_fill(table, &columns->labels, key);
    add_count(table, columns, finding);
    if (columns->has_pairs) {
        table_add_significant(table, finding->mean, MEAN_DIGITS);
        table_add_significant(table, finding->base_mean, MEAN_DIGITS);
    }
    table_add_significant(table, finding->ratio, FIGURE_DIGITS);
    table_add_significant(table, finding->low, FIGURE_DIGITS);
    table_add_significant(table, finding->high, FIGURE_DIGITS);
    if (columns->has_pairs) {
        add_count_if(table, columns->has_both_counts && finding->base, finding->base_count);
        add_count_if(table, columns->has_both_counts && finding->base, finding->outlier_count);
    }
    table_add_label(table,
                    text_from(table_is_for_people(table) ? "" : verdict_name(finding->verdict)));
}

/* A terminal is narrow, so its table omits the columns that the heading and the footnote cover. */
static void add_digest(struct table *table, struct columns *columns, const struct digest *digest)
{
    bool has_room = table->format == TABLE_MARKDOWN;

    columns->has_both_counts = has_room && (digest->has_unequal_counts || digest->outlier_count);
    table_set_title(table, buffer_text(&digest->heading));
    table_add_note(table, buffer_text(&digest->footnote));
    if (digest->has_unequal_counts && !has_room)
        table_add_note(table, TEXT("Where there are two counts, the second is the base's."));
    for (size_t i = 0; i < digest->rows.count; i++) {
        const struct digest_row *row = &digest->rows.items[i];
        table_set_remark(table, row->tone, digest_remark(row->finding));
        add_row(table, columns, has_room ? row->key : row->own_key, row->finding);
    }
}

void comparison_table_print(const struct comparison *comparison, const struct run_table *all,
                            const struct findings *findings, int format)
{
    struct columns columns = {.has_pairs = findings_are_pairs(findings), .has_both_counts = true};
    struct table table;

    table_start(&table, format, TABLE_TSV);
    columns.labels = label_columns_add(&table, &all->labels, findings->rows, findings->count);
    figure_columns_add(&table, columns.has_pairs ? PAIR_COLUMNS : MEAN_COLUMNS);
    if (table_is_for_people(&table)) {
        struct digest digest;
        digest_init(&digest, comparison, all, findings);
        add_digest(&table, &columns, &digest);
        digest_release(&digest);
    } else {
        for (size_t i = 0; i < findings->count; i++)
            add_row(&table, &columns, map_key(findings->rows[i]), &findings->items[i]);
    }
    table_finish(&table);
    free(columns.labels.items);
}
