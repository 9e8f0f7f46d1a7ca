/* The distinct places in code that a recording's stacks pass through, each with a small id. */
#ifndef FOLD_ADDRESSES_PLACES_H
#define FOLD_ADDRESSES_PLACES_H

#include "filters/fold/addresses/place_index.h"
#include "filters/fold/unwind/rule_source.h"

/* This id is no place in code. It stands for the frames that a stack lacks. */
enum { PLACE_OF_TRUNCATION = 0 };

struct place {
    struct placed_file *file;
    uint64_t offset; /* as a mapping gives it; for a call, one less than the return address */
    const struct rule *rule; /* the call chain's; null until a stack is unwound from here */
};

/* The memo of a code_file. */
struct placed_file {
    const struct code_file *recorded;
    struct place_index index;
    struct rule_source *rules; /* null until a stack is unwound through the file */
    enum finding finding;      /* set when its places are named */
    struct file_gap *gap;      /* see shortfalls.h */
};

struct places {
    struct processes *processes;
    ARRAY(struct place) by_id;
    ARRAY(struct placed_file *) files;
    struct arena arena;

    /* Addresses in no map lie in this file, with no path. Unless they are kept, all are one. */
    struct code_file nowhere;
    bool keeps_unmapped_addresses;

    /* Neighbours on a stack mostly lie in one map. */
    struct {
        uint64_t version, start, length, bias, mask;
        struct placed_file *file;
    } latest;
};

void places_init(struct places *places, struct processes *processes, bool keeps_unmapped_addresses);

/* These two are the slow paths of places_get. */
void places_enter_map(struct places *places, const struct process *process, uint64_t address);
uint32_t places_add(struct places *places, struct indexed_place *free_entry, uint64_t offset,
                    enum place_kind kind);

/* The id of the place of an address, or for a return address, of the call before it. */
static inline uint32_t places_get(struct places *places, const struct process *process,
                                  uint64_t address, bool is_return)
{
    enum place_kind kind = is_return ? PLACE_CALL : PLACE_EXACT;

    address -= is_return;
    if (process->version != places->latest.version ||
        address - places->latest.start >= places->latest.length)
        places_enter_map(places, process, address);
    uint64_t offset = (address + places->latest.bias) & places->latest.mask;
    struct indexed_place *entry = place_index_find(&places->latest.file->index, offset, kind);
    return entry->kind == PLACE_FREE ? places_add(places, entry, offset, kind) : entry->id;
}

static inline bool places_is_nowhere(const struct places *places, const struct placed_file *file)
{
    return file->recorded == &places->nowhere;
}

/* Closes the files that were opened for unwinding. */
void places_end_unwinding(struct places *places);

void places_release(struct places *places);

#endif
