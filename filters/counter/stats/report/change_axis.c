#include "filters/counter/stats/report/change_axis.h"

#include <math.h>

#include "filters/counter/stats/median.h"

static double change_of(double ratio)
{
    return (ratio - 1) * 100;
}

/* The size of a typical row's change, which sets the scale of the axis. */
static double usual_reach(const struct digest *digest)
{
    const double steps = 1e6, farthest = 1e18;
    scaled *reaches = memory_new(digest->rows.count, sizeof *reaches);

    for (size_t i = 0; i < digest->rows.count; i++) {
        const struct finding *finding = digest->rows.items[i].finding;
        double reach = fmax(fabs(change_of(finding->low)), fabs(change_of(finding->high)));
        reach = fmax(fmax(reach, fabs(change_of(finding->ratio))), 0);
        reaches[i] = (scaled)(fmin(reach, farthest) * steps);
    }
    double median = (double)median_doubled(reaches, digest->rows.count) / 2 / steps;
    free(reaches);
    return median;
}

struct range {
    double low, high;
};

static void include_if_near(struct range *range, double ratio, double bound)
{
    if (fabs(change_of(ratio)) <= bound)
        *range =
            (struct range){fmin(range->low, change_of(ratio)), fmax(range->high, change_of(ratio))};
}

struct svg_axis change_axis_new(const struct comparison *comparison, const struct digest *digest,
                                double left, double right)
{
    const struct digest_row *rows = digest->rows.items;
    size_t count = digest->rows.count;
    double usual = 3 * usual_reach(digest);
    struct range range = {0, 0};

    for (size_t i = 0; i < count; i++) {
        include_if_near(&range, rows[i].finding->ratio, fmax(usual, 100));
        include_if_near(&range, comparison_limit(comparison, rows[i].finding), INFINITY);
    }
    double bound = fmax(usual, 1.5 * fmax(-range.low, range.high));
    for (size_t i = 0; i < count; i++) {
        include_if_near(&range, rows[i].finding->low, bound);
        include_if_near(&range, rows[i].finding->high, bound);
    }
    double padding = (range.high - range.low) / 50;
    range.low = range.low < -100 ? range.low : fmax(range.low - padding, -100);
    struct svg_axis axis = svg_axis_around(range.low, range.high + padding, left, right);
    axis.unit = "%";
    axis.shows_plus = true;
    return axis;
}

double change_axis_pixel(const struct svg_axis *axis, double ratio)
{
    return svg_axis_pixel(axis, change_of(ratio));
}

int change_axis_overrun(const struct svg_axis *axis, double ratio)
{
    double units = change_of(ratio) * (double)POWERS_OF_TEN[axis->places];
    return (units > (double)axis->high) - (units < (double)axis->low);
}
