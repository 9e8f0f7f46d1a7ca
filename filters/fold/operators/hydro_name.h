/* The names that Hydro gives to the code of its operators, as they show in a frame. */
#ifndef FOLD_OPERATORS_HYDRO_NAME_H
#define FOLD_OPERATORS_HYDRO_NAME_H

#include "common/base/text.h"

/* An id or side that an operator lacks is empty. */
struct operator_name {
    struct text id, side, name;
};

/* Finds the last operator that a frame names outside generic arguments. */
bool hydro_name_find(struct text frame, struct operator_name *found);

/*
 * A quick search of padded text (scan.h) for the last place that could be part of a name, mangled
 * or not. No frame after that place names an operator. Returns null if there is no such place.
 */
const char *hydro_name_last_hint(struct text text);

#endif
