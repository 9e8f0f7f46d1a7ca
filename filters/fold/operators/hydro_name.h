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

/* Whether a frame is mangled and may hide a name. */
bool hydro_name_may_be_mangled(struct text frame);

/*
 * The last place in padded text (scan.h) that could be part of a name, or NULL. This is quick, and
 * what lies after that place passes neither of the tests above.
 */
const char *hydro_name_last_hint(struct text text);

#endif
