/* The units that tools print, and what brings them to ns and bytes. */
#ifndef COUNTER_TOOLS_UNITS_H
#define COUNTER_TOOLS_UNITS_H

#include "filters/counter/keys/key.h"

enum { SECONDS_TO_NANOSECONDS = 9 }; /* as a shift of the decimal point */

/* What a value is of. Both texts are padded (scan.h), and the unit may be empty. */
struct measure {
    struct text counter, unit;
};

#define MEASURE(counter, unit) ((struct measure){PADDED_TEXT(counter), PADDED_TEXT(unit)})

/* For ps, ns, us, ms and s: gives the shift of the decimal point that makes ns of it. */
bool time_unit_parse(struct text unit, int *shift);

/* What a value in one of Go's units, such as B/op, is of. Any other unit is its own counter. */
INLINE struct measure measure_of_unit(struct text unit, int *shift)
{
    *shift = 0;
    if (text_equals(unit, TEXT("ns/op")))
        return MEASURE("time", "ns");
    if (text_equals(unit, TEXT("B/op")))
        return MEASURE("memory", "bytes");
    if (text_equals(unit, TEXT("allocs/op")))
        return MEASURE("allocs", "");
    if (!text_equals(unit, TEXT("MB/s")))
        return (struct measure){unit, unit};
    *shift = 6;
    return MEASURE("speed", "bytes/s");
}

#endif
