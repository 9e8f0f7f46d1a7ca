#include "filters/counter/stats/outliers.h"

#include <math.h>

#include "filters/counter/stats/median.h"

/* With fewer runs, the median and the spread are too vague to call any run far. */
enum { LEAST_RUNS = 5 };

static scaled distance(scaled a, scaled b)
{
    return a < b ? b - a : a - b;
}

static bool is_usual(const struct side *side, scaled value)
{
    return distance(value, side->median) <= side->reach;
}

/* 7.5 times the median absolute deviation, which is about 5 deviations of a normal spread. */
static scaled reach_of(const struct runs *runs, scaled median)
{
    scaled *distances = memory_resize(nullptr, runs->count, sizeof *distances);

    for (size_t i = 0; i < runs->count; i++)
        distances[i] = distance(runs->values[i], median);
    scaled deviation = median_doubled(distances, runs->count) / 2;
    free(distances);
    return 7 * deviation + deviation / 2;
}

static void gather_suspects(struct side *side, struct runs *runs)
{
    scaled harmless = MAX(side->reach, distance(side->median, 0) / 10);

    for (size_t i = 0; i < runs->count; i++) {
        scaled value = runs->values[i];
        if (runs->count < LEAST_RUNS || distance(value, side->median) <= harmless) {
            figures_add(&side->usual, value);
        } else {
            runs->values[i] = runs->values[side->suspect_count];
            runs->values[side->suspect_count++] = value;
        }
    }
}

/* The sums of a side without its far runs, or of all its runs if `other` is null. */
static struct figures sum_kept(const struct side *side, const struct side *other)
{
    struct figures sums = side->usual;

    for (size_t i = 0; i < side->suspect_count; i++)
        if (!other || is_usual(other, side->runs->values[i]))
            figures_add(&sums, side->runs->values[i]);
    return sums;
}

void side_init(struct side *side, struct runs *runs, struct calculator *calculator)
{
    *side = (struct side){.runs = runs};
    if (runs_are_pooled(runs)) {
        side->usual = runs_sum(runs);
    } else {
        side->median = median_doubled(runs->values, runs->count) / 2;
        side->reach = reach_of(runs, side->median);
        gather_suspects(side, runs);
    }
    struct figures sums = sum_kept(side, nullptr);
    side->all = estimate_of(calculator, &sums);
}

/* Half the width of the interval for the difference of the means, or NaN. */
static double margin_of(const struct kept_runs *kept, struct student *student)
{
    double degrees = student_degrees(kept->row.sums.count, kept->base.sums.count);
    return student_quantile(student, degrees) *
           sqrt(kept->row.mean_variance + kept->base.mean_variance);
}

struct kept_runs outliers_set_aside(const struct side *row, const struct side *base,
                                    struct student *student, struct calculator *calculator)
{
    struct kept_runs all = {row->all, base->all};

    if (runs_are_pooled(row->runs) || runs_are_pooled(base->runs))
        return all;
    struct figures row_sums = sum_kept(row, base), base_sums = sum_kept(base, row);
    uint64_t row_far = row->runs->count - row_sums.count;
    uint64_t base_far = base->runs->count - base_sums.count;
    if (!(row_far + base_far) || 3 * row_far > row->runs->count || 3 * base_far > base->runs->count)
        return all;

    struct kept_runs kept = {estimate_of(calculator, &row_sums),
                             estimate_of(calculator, &base_sums), row_far + base_far};
    double shift = (all.row.mean - kept.row.mean) - (all.base.mean - kept.base.mean);
    /* If the two intervals do not overlap, the far runs are no accident and must count. */
    return fabs(shift) > margin_of(&all, student) + margin_of(&kept, student) ? all : kept;
}
