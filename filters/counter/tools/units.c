#include "filters/counter/tools/units.h"

bool time_unit_parse(struct text unit, int *shift)
{
    if (!text_drop_suffix(&unit, TEXT("s")))
        return false;
    if (!unit.length)
        *shift = SECONDS_TO_NANOSECONDS;
    else if (text_equals(unit, TEXT("m")))
        *shift = 6;
    else if (text_equals(unit, TEXT("u")) || text_equals(unit, TEXT("\u00b5")) ||
             text_equals(unit, TEXT("\u03bc")))
        *shift = 3;
    else if (text_equals(unit, TEXT("n")))
        *shift = 0;
    else if (text_equals(unit, TEXT("p")))
        *shift = -3;
    else
        return false;
    return true;
}
