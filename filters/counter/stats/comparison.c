#include "filters/counter/stats/comparison.h"

#include <math.h>

#include "common/io/diag.h"
#include "common/io/output.h"
#include "filters/counter/keys/key.h"
#include "filters/counter/keys/label_columns.h"
#include "filters/counter/stats/key_list.h"
#include "filters/counter/stats/pairing.h"
#include "filters/counter/sums/limbs.h"

enum verdict { PASSES, IS_DOUBTFUL, FAILS };

/* What one pair shows. A figure that is undefined is NaN. */
struct finding {
    double ratio, low, high;
    int change; /* 1 or -1 if the mean has surely risen or fallen, else 0 */
    enum verdict verdict;
};

struct comparison {
    struct student *student;
    const struct gate *gate;
    struct estimate row, base;
    mpz_t row_part, base_part, numerator, denominator, scratch;
};

#define HUNDRED ((scaled)100 * DECIMAL_ONE)

/* b - L a, exact until it is rounded at the end, where L is `percent` of 100. */
static double excess_over(struct comparison *c, scaled percent)
{
    struct limbs_view view;

    mpz_mul(c->numerator, c->row_part, limbs_view_wide(&view, HUNDRED));
    mpz_mul(c->denominator, c->row.divisor, view.number);
    mpz_mul(c->denominator, c->denominator, c->base.divisor);
    mpz_submul(c->numerator, c->base_part, limbs_view_wide(&view, percent));
    return nearest_quotient(c->numerator, c->denominator, c->scratch);
}

/* How far b - L a may stray by chance. */
static double noise_at(const struct comparison *c, double t, double factor)
{
    return t * sqrt(c->row.mean_variance + factor * factor * c->base.mean_variance);
}

static enum verdict judge(struct comparison *c, double t)
{
    scaled limit = HUNDRED + c->gate->direction * c->gate->percent;
    double excess = c->gate->direction * excess_over(c, limit);

    if (excess > noise_at(c, t, (double)limit / (double)HUNDRED))
        return FAILS;
    return excess > 0 ? IS_DOUBTFUL : PASSES;
}

static void set_interval(struct finding *finding, const struct comparison *c, double t)
{
    double a = c->base.mean, q = finding->ratio;
    double g = t * t * c->base.mean_variance / (a * a);

    if (!(g < 1))
        return;
    double centre = q / (1 - g);
    double half_width = t / (fabs(a) * (1 - g)) *
                        sqrt((1 - g) * c->row.mean_variance + q * q * c->base.mean_variance);
    finding->low = centre - half_width;
    finding->high = centre + half_width;
}

static struct finding compare(struct comparison *c, const struct stats_row *row)
{
    struct finding finding = {.ratio = NAN, .low = NAN, .high = NAN};

    estimate_from(&c->row, &row->runs);
    estimate_from(&c->base, &row->base->runs);
    mpz_mul(c->row_part, c->row.sum, c->base.divisor);
    mpz_mul(c->base_part, c->base.sum, c->row.divisor);
    /* With the degrees of both sides together, 30 runs against 2 would look far too sure. */
    double t = student_quantile(c->student, MIN(c->row.count, c->base.count) - 1);

    if (mpz_sgn(c->base_part)) {
        finding.ratio = nearest_quotient(c->row_part, c->base_part, c->scratch);
        set_interval(&finding, c, t);
    }
    if (fabs(c->row.mean - c->base.mean) > noise_at(c, t, 1))
        finding.change = c->row.mean > c->base.mean ? 1 : -1;
    if (c->gate->direction)
        finding.verdict = judge(c, t);
    return finding;
}

/* Only a gate tells which way is the good one. */
static void set_remark(struct table *table, const struct comparison *c, struct finding finding)
{
    bool is_better = finding.change * c->gate->direction < 0;

    if (finding.verdict == FAILS)
        table_set_remark(table, TONE_BAD, "FAILS");
    else if (finding.verdict == IS_DOUBTFUL || MIN(c->row.count, c->base.count) < 2)
        table_set_remark(table, TONE_NOTABLE, "unsure");
    else if (finding.change)
        table_set_remark(table, is_better ? TONE_GOOD : TONE_NOTABLE,
                         finding.change > 0 ? "higher" : "lower");
}

static void add_figures(struct table *table, const struct comparison *c, struct finding finding)
{
    table_add_integer(table, c->row.count);
    table_add_significant(table, c->row.mean, MEAN_DIGITS);
    table_add_significant(table, c->base.mean, MEAN_DIGITS);
    table_add_significant(table, finding.ratio, FIGURE_DIGITS);
    table_add_significant(table, finding.low, FIGURE_DIGITS);
    table_add_significant(table, finding.high, FIGURE_DIGITS);
}

static void print_table(struct comparison *c, const struct run_table *all, struct pairs pairs,
                        int format, enum verdict *verdicts)
{
    struct table table;

    table_start(&table, format, TABLE_TSV);
    struct label_columns columns =
        label_columns_add(&table, &all->labels, (void **)pairs.items, pairs.count);
    table_add_column(&table, TEXT("count"), COLUMN_AMOUNT);
    table_add_column(&table, TEXT("mean"), COLUMN_MEASURE);
    table_add_column(&table, TEXT("base"), COLUMN_MEASURE);
    table_add_column(&table, TEXT("ratio"), COLUMN_RATIO);
    table_add_column(&table, TEXT("low"), COLUMN_RATIO);
    table_add_column(&table, TEXT("high"), COLUMN_RATIO);
    for (size_t i = 0; i < pairs.count; i++) {
        map_prefetch_ahead((void **)pairs.items, i, pairs.count);
        struct finding finding = compare(c, pairs.items[i]);
        verdicts[i] = finding.verdict;
        set_remark(&table, c, finding);
        label_columns_fill(&table, &columns, map_key(pairs.items[i]));
        add_figures(&table, c, finding);
    }
    table_finish(&table);
    free(columns.items);
}

static bool tell_verdicts(const struct gate *gate, struct pairs pairs, const enum verdict *verdicts)
{
    struct key_list doubtful = {0};
    struct buffer name = {0};
    bool passes = true;

    for (size_t i = 0; i < pairs.count; i++)
        if (verdicts[i] == IS_DOUBTFUL)
            key_list_add(&doubtful, map_key(pairs.items[i]));
    key_list_warn(&doubtful, "past the limit, but within the noise; take more runs of");
    for (size_t i = 0; i < pairs.count; i++) {
        if (verdicts[i] != FAILS)
            continue;
        passes = false;
        diag_error("%s is more than %s %s its base", key_describe(&name, map_key(pairs.items[i])),
                   gate->text, gate->direction > 0 ? "above" : "below");
    }
    buffer_release(&name);
    return passes;
}

bool comparison_report(struct run_table *all, struct student *student, int format,
                       struct text base_value, const struct gate *gate)
{
    struct pairs pairs = pairing_find(all, base_value, gate->direction != 0);
    struct comparison c = {.student = student, .gate = gate};
    enum verdict *verdicts = memory_new(pairs.count, sizeof *verdicts);

    run_table_warn_of_missing(pairs.items, pairs.count);
    estimate_init(&c.row);
    estimate_init(&c.base);
    mpz_inits(c.row_part, c.base_part, c.numerator, c.denominator, c.scratch, NULL);
    print_table(&c, all, pairs, format, verdicts);
    output_close();
    bool passes = tell_verdicts(gate, pairs, verdicts);

    mpz_clears(c.row_part, c.base_part, c.numerator, c.denominator, c.scratch, NULL);
    estimate_release(&c.row);
    estimate_release(&c.base);
    free(verdicts);
    free(pairs.items);
    return passes;
}
