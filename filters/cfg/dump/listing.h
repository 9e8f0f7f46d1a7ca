/* A method's disassembly pass, parsed: blocks, which hold HIR operations, which hold code. */
#ifndef CFG_DUMP_LISTING_H
#define CFG_DUMP_LISTING_H

#include "common/base/memory.h"
#include "common/number/number.h"
#include "filters/cfg/dump/dump.h"

/* All text points into the pass. Weights are 0 unless it is annotated. */
struct instruction {
    struct text line;     /* as it came, without its LF */
    struct text code;     /* from the address on, trimmed */
    struct text address;  /* as in 0x0000003a */
    struct text assembly; /* what follows the encoding */
    uint64_t offset, weight;
};

struct operation {
    struct text line;
    size_t first, end; /* its instructions */
    uint128 weight;
};

struct block {
    struct text name;
    struct text successors, handlers, flags; /* lists, for dump_take_item */
    struct text flags_line;                  /* without its LF; empty if there is none */
    size_t first, end;                       /* its operations */
    size_t first_instruction, end_instruction;
    uint128 weight;
};

/* A listing starts zeroed, and can be parsed into again. */
struct listing {
    ARRAY(struct block) blocks;
    ARRAY(struct operation) operations;
    ARRAY(struct instruction) instructions;
    uint128 length; /* of the code, in bytes */
    uint128 weight;
};

/* The events of an annotated pass, in order, and the one whose counts are its weights. */
struct listing_events {
    const struct text *names;
    size_t count, weighed;
};

/* `events` is null if the pass is not annotated. Damage ends the run. */
void listing_parse(struct listing *listing, const struct dump_piece *pass,
                   const struct listing_events *events);

/* ART gathers the code for rare cases in one block, with an operation for each slow path. */
static inline bool block_has_slow_paths(const struct block *block)
{
    return text_equals(block->name, TEXT("SlowPaths"));
}

/* The kind of a HIR operation, such as BoundsCheck. */
struct text operation_name(const struct operation *operation);

/* The header block of the innermost loop, or empty. */
struct text listing_loop_of(const struct listing *listing, const struct block *block);

/* The header block of the loop around that one, or empty. */
struct text listing_outer_loop_of(const struct listing *listing, const struct block *block);

void listing_release(struct listing *listing);

#endif
