/* The distinct places in code that a recording's stacks pass through, each with a small id. */
#ifndef FOLD_ADDRESSES_PLACES_H
#define FOLD_ADDRESSES_PLACES_H

#include "filters/fold/unwind/rule_source.h"

struct place {
    uint32_t id;
    bool is_call;             /* it is one byte before a return address */
    struct placed_file *file; /* NULL where nothing was mapped */
    uint64_t offset;          /* as a mapping gives it */
    const struct rule *rule;  /* NULL until a stack is unwound from here */

    /* These are set when the place is named. */
    uint64_t address;           /* among the file's symbols */
    struct perf_frame **frames; /* the inlined functions first, and the real one last */
    uint32_t frame_count;
    bool has_name;
};

/* The memo of a code_file. */
struct placed_file {
    const struct code_file *recorded;
    ARRAY(void *) places;
    struct rule_source rules;
    enum finding finding; /* set when its places are named */
    struct file_gap *gap; /* see shortfalls.h */
};

struct recent_place {
    uint64_t address, version_and_kind;
    struct place *place;
};

enum { RECENT_PLACE_BITS = 13 };

struct places {
    struct processes *processes;
    bool keeps_unmapped_addresses;
    struct map by_key;
    ARRAY(struct place *) by_id;
    ARRAY(struct placed_file *) files;
    struct recent_place *recent;
};

void places_init(struct places *places, struct processes *processes, bool keeps_unmapped_addresses);

struct place *places_look_up(struct places *places, const struct process *process, uint64_t address,
                             bool is_call);

/* The place of an address, or for a return address, of the call before it. */
static inline struct place *places_get(struct places *places, const struct process *process,
                                       uint64_t address, bool is_return)
{
    uint64_t tag = process->version << 2 | (uint64_t)is_return << 1 | 1;
    struct recent_place *recent =
        &places->recent[(address + (tag << 32)) * GOLDEN_RATIO >> (64 - RECENT_PLACE_BITS)];

    if (recent->address != address || recent->version_and_kind != tag)
        *recent = (struct recent_place){
            address, tag, places_look_up(places, process, address - is_return, is_return)};
    return recent->place;
}

/* A place of its own, in no file, for a frame that only marks something. */
struct place *places_add_mark(struct places *places, struct text name);

/* Closes the files that were opened for unwinding. */
void places_end_unwinding(struct places *places);

void places_release(struct places *places);

#endif
