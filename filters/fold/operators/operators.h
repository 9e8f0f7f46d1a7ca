/* The operators that folded stacks name, and the search for them from leaf to root. */
#ifndef FOLD_OPERATORS_OPERATORS_H
#define FOLD_OPERATORS_OPERATORS_H

#include "common/base/map.h"
#include "common/cli/pattern.h"
#include "common/stacks/stack_table.h"
#include "filters/fold/operators/hydro_name.h"

struct stream_operator {
    struct operator_name name;
    struct weights weights;
    bool owns_a_stack;
    bool has_frame_id;
    frame_id frame_id;
};

struct operators {
    struct pattern *pattern; /* or null for Hydro's names */
    struct map all;          /* of struct stream_operator */
    struct map by_frame;     /* a cache of the operator that each frame names, or of null */
    struct buffer key, frame_name, repaired_name;
};

/* `pattern` is the argument of --pattern, or null for Hydro's names. */
void operators_init(struct operators *operators, const char *pattern);

/*
 * The operator nearest the leaf of a padded stack (scan.h), or null if there is none. `callers`
 * gets the frames before the one that names it.
 */
struct stream_operator *operators_find_last(struct operators *operators, struct text stack,
                                            struct text *callers);

void operators_release(struct operators *operators);

#endif
