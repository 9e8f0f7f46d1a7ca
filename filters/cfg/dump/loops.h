/* The loops of a method and how they nest, as the compiler notes them on each block. */
#ifndef CFG_DUMP_LOOPS_H
#define CFG_DUMP_LOOPS_H

#include "common/base/map.h"
#include "filters/cfg/dump/listing.h"

/* A loop that lies deeper, or within itself, counts as outermost. */
enum { LOOP_DEPTH_LIMIT = 16 };

/* A loop's name is its map_key, and is that of its header block. */
struct loop {
    struct loop *outer; /* or null */
    size_t depth;       /* 1 for an outermost loop */
    size_t first_block;
    uint128 weight; /* with that of its inner loops */
};

struct loops {
    struct map by_name;
    struct loop **of_block; /* the innermost loop of each block, or null */
};

struct loops loops_find(const struct listing *listing);

/* Adds to a loop, which may be null, and to the loops around it. */
void loop_add_weight(struct loop *loop, uint128 weight);

/* The loop of that depth which is or holds `loop`. Null if there is none, or if `loop` is null. */
const struct loop *loop_at_depth(const struct loop *loop, size_t depth);

void loops_release(struct loops *loops);

#endif
