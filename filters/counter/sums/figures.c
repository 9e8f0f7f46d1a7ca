#include "filters/counter/sums/figures.h"

#include "common/io/diag.h"
#include "filters/counter/sums/wide.h"

void figures_die_of_overflow(void)
{
    diag_die("a count reaches the limit of 2^64");
}

void figures_merge(struct figures *figures, const struct figures *more)
{
    if (more->count)
        figures_widen(figures, more->min, more->max);
    figures_count(&figures->count, more->count);
    figures_count(&figures->missing, more->missing);
    mpn_add_n(figures->total, figures->total, more->total, TOTAL_LIMBS);
    mpn_add_n(figures->sumsq, figures->sumsq, more->sumsq, SUMSQ_LIMBS);
}

bool figures_total_as_value(const mp_limb_t *total, scaled *value)
{
    *value = (scaled)limbs_pair(total);
    return total[2] == (mp_limb_t)(*value >> 127) && -VALUE_LIMIT < *value && *value < VALUE_LIMIT;
}

INLINE struct wide times(scaled value, struct wide factor)
{
    struct wide product =
        wide_multiply(wide_from_unsigned((uint128)(value < 0 ? -value : value)), factor);

    return value < 0 ? wide_negate(product) : product;
}

/* The test takes each value less min, which lies between 0 and `range`. */
const char *figures_contradiction(const struct figures *figures)
{
    if (!figures->count)
        return mpn_zero_p(figures->total, TOTAL_LIMBS) && mpn_zero_p(figures->sumsq, SUMSQ_LIMBS)
                   ? nullptr
                   : "count is 0, but total or sumsq is not";
    if (figures->min > figures->max)
        return "min is above max";

    struct wide count = wide_from_unsigned(figures->count);
    struct wide range = wide_from_unsigned((uint128)(figures->max - figures->min));
    struct wide total = wide_from_limbs(figures->total, TOTAL_LIMBS);
    struct wide sum = wide_subtract(total, times(figures->min, count));
    if (wide_is_negative(sum) || wide_is_less(sum, range) ||
        wide_is_less(wide_multiply(wide_from_unsigned(figures->count - 1), range), sum))
        return "total does not go with count, min and max";

    sum = wide_narrow(sum, TOTAL_LIMBS);
    struct wide squares =
        wide_subtract(wide_from_limbs(figures->sumsq, SUMSQ_LIMBS),
                      times(figures->min, wide_subtract(total, wide_negate(sum))));
    if (!wide_is_negative(squares) && wide_is_less(wide_multiply(range, sum), squares))
        return "sumsq is too large for count, total, min and max";
    if (wide_is_negative(squares) ||
        wide_is_less(wide_multiply(count, wide_narrow(squares, SUMSQ_LIMBS)),
                     wide_multiply(sum, sum)))
        return "sumsq is too small for count and total";
    return nullptr;
}

void figures_print_extremes(struct table *table, const struct figures *figures)
{
    if (figures->count) {
        value_format(table_begin_number(table), figures->min);
        table_end_cell(table);
        value_format(table_begin_number(table), figures->max);
        table_end_cell(table);
    } else {
        table_add_undefined(table);
        table_add_undefined(table);
    }
}
