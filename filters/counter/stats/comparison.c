#include "filters/counter/stats/comparison.h"

#include <math.h>

#include "filters/counter/keys/key.h"
#include "filters/counter/stats/outliers.h"

struct judge {
    const struct comparison *comparison;
    struct student alone, together; /* for one interval, and for one among all the pairs' */
    struct calculator calculator;
    struct map shared_bases; /* the sides of bases with several partners, by their address */
};

static int worse_direction(const struct comparison *comparison, struct text unit)
{
    if (comparison->gate == GATE_WORSE)
        return text_ends_with(unit, TEXT("/s")) ? -1 : 1;
    return (comparison->gate == GATE_ABOVE) - (comparison->gate == GATE_BELOW);
}

static scaled limit_percent(const struct comparison *comparison, const struct finding *finding)
{
    return HUNDRED_PERCENT + finding->worse * comparison->percent;
}

double comparison_limit(const struct comparison *comparison, const struct finding *finding)
{
    return (double)limit_percent(comparison, finding) / (double)HUNDRED_PERCENT;
}

enum verdict comparison_verdict(double change, double change_margin, double excess,
                                double excess_margin)
{
    if (excess > excess_margin)
        return VERDICT_FAILS;
    if (excess > 0 || isnan(change_margin))
        return VERDICT_UNSURE;
    if (fabs(change) > change_margin)
        return change > 0 ? VERDICT_HIGHER : VERDICT_LOWER;
    return VERDICT_NONE;
}

/* How far b - factor * a may stray by chance. */
static double margin_at(const struct kept_runs *kept, double t, double factor)
{
    return t * sqrt(kept->row.mean_variance + factor * factor * kept->base.mean_variance);
}

/*
 * The row's mean minus `percent` percent of the base's, or 0 if rounding to 18 places explains it.
 */
static double excess_over(struct judge *judge, const struct kept_runs *kept, scaled percent,
                          bool is_rounded)
{
    double excess = estimate_excess(&judge->calculator, &kept->row, &kept->base, percent);
    double rounding = (1 + (double)percent / (double)HUNDRED_PERCENT) / (double)DECIMAL_ONE / 2;

    return is_rounded && fabs(excess) <= rounding ? 0 : excess;
}

static void set_interval(struct finding *finding, const struct kept_runs *kept, double t)
{
    double a = kept->base.mean, q = finding->ratio;
    double g = t * t * kept->base.mean_variance / (a * a);

    finding->low = finding->high = NAN;
    if (!(g < 1))
        return;
    double centre = q / (1 - g);
    double half_width = t / (fabs(a) * (1 - g)) *
                        sqrt((1 - g) * kept->row.mean_variance + q * q * kept->base.mean_variance);
    finding->low = centre - half_width;
    finding->high = centre + half_width;
}

static double mildest_ratio(struct judge *judge, const struct kept_runs *kept, int worse)
{
    scaled best = worse > 0 ? kept->row.sums.min : kept->row.sums.max;
    scaled worst = worse > 0 ? kept->base.sums.max : kept->base.sums.min;

    if (!worse || worst <= 0 || kept->base.mean <= 0)
        return NAN;
    return calculator_divide(&judge->calculator, best, worst);
}

static void judge_pair(struct judge *judge, struct finding *finding, const struct side *row,
                       const struct side *base)
{
    struct kept_runs kept = outliers_set_aside(row, base, &judge->alone, &judge->calculator);
    double a = kept.base.mean, b = kept.row.mean;

    finding->count = kept.row.sums.count;
    finding->base_count = kept.base.sums.count;
    finding->outlier_count = kept.outlier_count;
    finding->mean = b;
    finding->base_mean = a;
    finding->ratio = estimate_ratio(&judge->calculator, &kept.row, &kept.base);
    finding->degrees = student_degrees(finding->count, finding->base_count);
    finding->log_variance = kept.base.mean_variance / (a * a) + kept.row.mean_variance / (b * b);
    finding->mildest = mildest_ratio(judge, &kept, finding->worse);

    double t = student_quantile(&judge->together, finding->degrees), excess = 0;
    bool is_rounded = runs_are_rounded(row->runs) || runs_are_rounded(base->runs);
    set_interval(finding, &kept, t);
    if (finding->worse)
        excess = excess_over(judge, &kept, limit_percent(judge->comparison, finding), is_rounded);
    finding->verdict = comparison_verdict(
        excess_over(judge, &kept, HUNDRED_PERCENT, is_rounded), margin_at(&kept, t, 1),
        finding->worse * excess, margin_at(&kept, t, comparison_limit(judge->comparison, finding)));
}

/* The side of a base with several partners is worked out once, and cached. */
static const struct side *side_of_base(struct judge *judge, struct stats_row *base,
                                       struct side *room)
{
    bool is_new = true;

    if (base->partner_count > 1)
        room = map_get(&judge->shared_bases, MAP_KEY(base), sizeof *room, &is_new);
    if (is_new)
        side_init(room, &base->runs, &judge->calculator);
    return room;
}

void comparison_judge(const struct comparison *comparison, const struct run_table *all,
                      struct findings *pairs)
{
    struct judge judge = {comparison};

    student_init(&judge.alone, comparison->confidence, 1);
    student_init(&judge.together, comparison->confidence, pairs->count);
    calculator_init(&judge.calculator);
    for (size_t i = 0; i < pairs->count; i++) {
        struct stats_row *row = pairs->rows[i];
        struct finding *finding = &pairs->items[i];
        struct side side, base_room;

        run_table_prefetch_ahead(pairs->rows, i, pairs->count);
        finding->worse =
            worse_direction(comparison, key_value(map_key(row), all->labels.unit->tag));
        side_init(&side, &row->runs, &judge.calculator);
        judge_pair(&judge, finding, &side, side_of_base(&judge, finding->base, &base_room));
    }
    student_release(&judge.alone);
    student_release(&judge.together);
    calculator_release(&judge.calculator);
    map_release(&judge.shared_bases);
}
