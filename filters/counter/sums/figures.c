#include "filters/counter/sums/figures.h"

#include "common/io/diag.h"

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

/* Compares the total with that of one value at `lone` and all the others at `usual`. */
static int compare_total(mpz_srcptr total, mpz_srcptr lone, mpz_srcptr usual, uint64_t count,
                         mpz_ptr scratch)
{
    mpz_mul_ui(scratch, usual, count - 1);
    mpz_add(scratch, scratch, lone);
    return mpz_cmp(total, scratch);
}

const char *figures_contradiction(const struct figures *figures, mpz_ptr left, mpz_ptr right)
{
    struct limbs_view views[5];
    mpz_srcptr total = limbs_view(&views[0], figures->total, TOTAL_LIMBS);
    mpz_srcptr sumsq = limbs_view(&views[1], figures->sumsq, SUMSQ_LIMBS);
    uint64_t count = figures->count;

    if (!count)
        return mpz_sgn(total) || mpz_sgn(sumsq) ? "count is 0, but total or sumsq is not" : NULL;
    if (figures->min > figures->max)
        return "min is above max";

    mpz_srcptr min = limbs_view_wide(&views[2], figures->min);
    mpz_srcptr max = limbs_view_wide(&views[3], figures->max);
    if (compare_total(total, max, min, count, left) < 0 ||
        compare_total(total, min, max, count, left) > 0)
        return "total does not go with count, min and max";

    mpz_mul(left, total, total);
    mpz_mul_ui(right, sumsq, count);
    if (mpz_cmp(left, right) > 0)
        return "sumsq is too small for count and total";

    /* No value lies outside min and max, so the sum of (x - min)(max - x) is not negative. */
    mpz_mul(left, limbs_view_wide(&views[4], figures->min + figures->max), total);
    mpz_mul(right, min, max);
    mpz_submul_ui(left, right, count);
    return mpz_cmp(sumsq, left) > 0 ? "sumsq is too large for count, total, min and max" : NULL;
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
