/* Counts by symbol, offset and event, which the reader of every kind of profile fills. */
#ifndef CFG_PROFILE_PROFILE_H
#define CFG_PROFILE_PROFILE_H

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "filters/cfg/profile/offset_sums.h"

/* A dump has only code that was compiled ahead of time, so only that counts. */
enum code_kind { CODE_COMPILED, CODE_JIT, CODE_OTHER, CODE_KIND_COUNT };

/* An event's name is its map_key. */
struct profile_event {
    uint128 totals[CODE_KIND_COUNT]; /* that of compiled code fits 64 bits */
    bool is_counted;                 /* it has a sample in compiled code, if only of period 0 */
    bool is_kept;                    /* kept_events_choose sets this and `column` */
    size_t column;
};

struct profile_sample {
    const struct profile_event *event;
    uint64_t offset, count;
};

/* What tells symbols of one name and one dso apart, as far as the profile says. */
struct symbol_place {
    uint64_t start, length;
    bool has_start, has_length;
};

struct profile_symbol {
    struct text name;
    struct symbol_place place;
    bool is_shared; /* several methods have this same code */
    ARRAY(struct profile_sample)
    samples; /* several files may repeat an offset and event */
};

#define FOR_EACH_SAMPLE(each, symbol)                                                              \
    for (const struct profile_sample *(each) = (symbol)->samples.items;                            \
         (each) && (each) < (symbol)->samples.items + (symbol)->samples.count; (each)++)

/* A profile starts zeroed. */
struct profile {
    struct map events, dsos, symbols;
    struct map recorded_names; /* a pointer to the event, by each name that a profile gives it */
    struct map split_events;   /* the names of those whose kinds of core stay apart */
    ARRAY(struct profile_event *) counted; /* those with is_counted, as first seen */
    struct buffer machine;                 /* empty if none was named */
    const char *machine_file;
    const char *file; /* the one being read, for messages */
    void *latest_event, *latest_dso;
    struct buffer key;
};

enum code_kind profile_kind_of_dso(struct text dso);

/* Notes the kind of machine that was recorded. A second kind ends the run. */
void profile_set_machine(struct profile *profile, struct text machine);

/* Whether the recorded machine, if the profile names one, can run code of an ISA such as arm64. */
bool profile_can_run(const struct profile *profile, struct text isa);

/*
 * Call this before any profile is read, with a list of events that the user typed, or null. An
 * event that it names on one kind of core is then not joined with the other kinds.
 */
void profile_split_listed_events(struct profile *profile, const char *list);

/* Finds or adds the event of a recorded name. On all kinds of core it has its plain name. */
struct profile_event *profile_get_event(struct profile *profile, struct text name);

/* Finds or adds a symbol. Returns null if the name is empty. */
struct profile_symbol *profile_get_symbol(struct profile *profile, struct text name,
                                          struct text dso, struct symbol_place place);

/* Adds weight in compiled code, at an offset in a symbol, which may be null. */
void profile_add(struct profile *profile, struct profile_event *event,
                 struct profile_symbol *symbol, uint64_t offset, uint128 count);

/* Calls profile_add for each of the sums, whose code must be symbols, and releases them. */
void profile_add_sums(struct profile *profile, struct offset_sums *sums);

void profile_release(struct profile *profile);

#endif
