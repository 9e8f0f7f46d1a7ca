/*
 * Exact sums of weights, one for each frame's id. They start zeroed.
 *
 * A struct weights has four parts, of which most profiles use one. Each part is summed in an array
 * of its own, so that the others cost neither time nor memory.
 */
#ifndef FOLD_TOP_WEIGHT_SUMS_H
#define FOLD_TOP_WEIGHT_SUMS_H

#include "common/stacks/stack_table.h"

typedef ARRAY(uint128) part_sums;

struct decimal_sums {
    part_sums wholes, fractions;
};

struct weight_sums {
    struct decimal_sums base, profile;
};

/* Adds the weights to the sum of each of `ids`, which are all below `id_count`. */
void weight_sums_add(struct weight_sums *sums, const struct weights *weights, const frame_id *ids,
                     size_t count, size_t id_count);

struct weights weight_sums_get(const struct weight_sums *sums, frame_id id);

void weight_sums_release(struct weight_sums *sums);

#endif
