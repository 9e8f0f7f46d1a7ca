#include "common/stacks/comparison.h"

#include <math.h>

/* A part of `total` as a whole number, in the finest unit in which the total fits 63 bits. */
static int128 in_units(struct decimal part, struct decimal total)
{
    unsigned places = DECIMAL_PLACES, shift = 0;

    while (places && total.whole >= INT64_MAX / POWERS_OF_TEN[places])
        places--;
    while (total.whole >> shift >= INT64_MAX)
        shift++;
    return decimal_scale(part, places) >> shift;
}

struct change comparison_change(const struct comparison *comparison, const struct weights *weights)
{
    struct weights total = comparison->total;
    struct decimal difference = weights->profile;
    double divisor;

    if (comparison->normalizes) {
        /* Over a common denominator, as a difference of rounded shares would break ties. */
        int128 base_total = in_units(total.base, total.base);
        int128 profile_total = in_units(total.profile, total.profile);
        profile_total += !profile_total; /* a share of nothing is 0 */
        difference = (struct decimal){in_units(weights->profile, total.profile) * base_total -
                                      in_units(weights->base, total.base) * profile_total};
        divisor = (double)(base_total * profile_total);
    } else {
        decimal_add(&difference, decimal_negate(weights->base));
        divisor = decimal_to_double(total.base);
    }
    double fraction = decimal_to_double(difference) / divisor;
    return (struct change){fabs(fraction) > 5e-7 ? fraction : 0,
                           fraction < 0 ? decimal_negate(difference) : difference};
}
