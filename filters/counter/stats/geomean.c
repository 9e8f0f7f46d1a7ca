#include "filters/counter/stats/geomean.h"

#include <math.h>

#include "filters/counter/keys/key.h"
#include "filters/counter/stats/key_list.h"
#include "filters/counter/stats/student.h"

/* Logarithms are rounded, so a mean that is this near to 1 or to the limit lies on it. */
constexpr double LOG_ROUNDING = 1e-12;

struct log_sums {
    uint64_t count, outlier_count;
    double ratio, variance, mildest;
    double least_degrees;
    int worse;
};

/* A mean of 0 or less has no logarithm. */
static bool takes_part(const struct finding *pair)
{
    return pair->mean > 0 && pair->base_mean > 0;
}

void geomean_check_pairs(const struct findings *pairs)
{
    struct key_list left_out = {};

    for (size_t i = 0; i < pairs->count; i++)
        if (!takes_part(&pairs->items[i]))
            key_list_add(&left_out, map_key(pairs->rows[i]));
    if (left_out.count + left_out.unnamed_count == pairs->count)
        key_list_die(&left_out,
                     "there is no geometric mean, as every pair has a mean of 0 or less");
    key_list_warn(&left_out, "the geometric mean leaves out pairs with a mean of 0 or less");
}

bool geomean_keeps_label(const struct run_table *all, struct text tag)
{
    return text_equals(tag, all->compared->tag) || text_equals(tag, all->labels.counter->tag) ||
           text_equals(tag, all->labels.unit->tag);
}

static struct text key_of_mean(struct buffer *out, const struct run_table *all, struct text key)
{
    out->length = 0;
    while (key.length) {
        struct text tag, value = key_take_next(&key, &tag);
        if (geomean_keeps_label(all, tag))
            key_add(out, tag, value);
    }
    return buffer_text(out);
}

static void add_pair(struct log_sums *sums, const struct finding *pair)
{
    sums->least_degrees = sums->count++ ? MIN(sums->least_degrees, pair->degrees) : pair->degrees;
    sums->outlier_count += pair->outlier_count;
    sums->ratio += log(pair->ratio);
    sums->variance += pair->log_variance;
    sums->mildest += log(pair->mildest);
    sums->worse = pair->worse;
}

static double beyond_rounding(double logarithm)
{
    return fabs(logarithm) > LOG_ROUNDING ? logarithm : 0;
}

static struct finding judge_mean(const struct comparison *comparison, struct student *student,
                                 const struct log_sums *sums)
{
    double count = (double)sums->count, mean = sums->ratio / count;
    double margin = student_quantile(student, sums->least_degrees) * sqrt(sums->variance) / count;
    struct finding finding = {.count = sums->count,
                              .outlier_count = sums->outlier_count,
                              .ratio = exp(mean),
                              .low = exp(mean - margin),
                              .high = exp(mean + margin),
                              .degrees = sums->least_degrees,
                              .mildest = exp(sums->mildest / count),
                              .worse = sums->worse,
                              .mean = NAN,
                              .base_mean = NAN};
    double excess = beyond_rounding(mean - log(comparison_limit(comparison, &finding)));

    finding.verdict =
        comparison_verdict(beyond_rounding(mean), margin,
                           comparison->takes_geomeans ? finding.worse * excess : 0, margin);
    return finding;
}

void geomeans_init(struct geomeans *means, const struct comparison *comparison,
                   const struct run_table *all, const struct findings *pairs)
{
    struct findings *findings = &means->findings;
    struct buffer key = {};
    struct student student;

    *means = (struct geomeans){};
    for (size_t i = 0; i < pairs->count; i++) {
        if (!takes_part(&pairs->items[i]))
            continue;
        struct text group = key_of_mean(&key, all, map_key(pairs->rows[i]));
        add_pair(map_get(&means->sums, group, sizeof(struct log_sums), nullptr), &pairs->items[i]);
    }
    findings->count = map_count(&means->sums);
    findings->rows = map_sorted(&means->sums, nullptr);
    findings->items = memory_new(findings->count, sizeof *findings->items);
    student_init(&student, comparison->confidence, findings->count);
    for (size_t i = 0; i < findings->count; i++)
        findings->items[i] = judge_mean(comparison, &student, findings->rows[i]);
    student_release(&student);
    buffer_release(&key);
}

void geomeans_release(struct geomeans *means)
{
    findings_release(&means->findings);
    map_release(&means->sums);
}
