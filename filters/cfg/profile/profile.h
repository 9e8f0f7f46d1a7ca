/* What every kind of profile fills: counts by symbol, offset and event. */
#ifndef CFG_PROFILE_PROFILE_H
#define CFG_PROFILE_PROFILE_H

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "filters/cfg/profile/sums.h"

/* A dump has only code that was compiled ahead of time, so only that counts. */
enum code_kind { CODE_COMPILED, CODE_JIT, CODE_OTHER, CODE_KIND_COUNT };

/* Its name is its map_key. */
struct event {
    uint128 totals[CODE_KIND_COUNT]; /* the first fits 64 bits */
    bool is_counted;                 /* it has a sample in compiled code, if only of period 0 */
    bool is_kept;                    /* this and `column` are for kept_events.h */
    size_t column;
};

struct sample {
    const struct event *event;
    uint64_t offset, count;
};

/* What tells symbols of one name and one dso apart, as far as the profile says. */
struct symbol_place {
    uint64_t start, length;
    bool has_start, has_length;
};

struct symbol {
    struct text name;
    struct symbol_place place;
    bool is_shared;               /* by several methods with the same code */
    ARRAY(struct sample) samples; /* each file may bring one for the same offset and event */
};

#define FOR_EACH_SAMPLE(each, symbol)                                                              \
    for (const struct sample *(each) = (symbol)->samples.items;                                    \
         (each) && (each) < (symbol)->samples.items + (symbol)->samples.count; (each)++)

/* It starts zeroed. */
struct profile {
    struct map events, dsos, symbols;
    ARRAY(struct event *) counted; /* as first seen */
    struct buffer machine;         /* empty if none was named */
    const char *machine_file;
    const char *file; /* the one being read, for messages */
    void *latest_event, *latest_dso;
    struct buffer key;
};

enum code_kind profile_kind_of_dso(struct text dso);

/* A second machine ends the run. */
void profile_set_machine(struct profile *profile, struct text machine);

struct event *profile_event(struct profile *profile, struct text name);

/* NULL if the name is empty. */
struct symbol *profile_symbol(struct profile *profile, struct text name, struct text dso,
                              struct symbol_place place);

/* Adds weight in compiled code, at an offset in a symbol, which may be NULL. */
void profile_add(struct profile *profile, struct event *event, struct symbol *symbol,
                 uint64_t offset, uint128 count);

/* The same for sums whose code is such a symbol. It releases them. */
void profile_add_sums(struct profile *profile, struct sums *sums);

void profile_release(struct profile *profile);

#endif
