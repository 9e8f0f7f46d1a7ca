#include "filters/cfg/profile/profile.h"

#include "common/io/diag.h"
#include "common/perf/dso.h"
#include "common/perf/event_name.h"

/* Every annotation lists every event, so these bound how much a line can grow. */
enum { EVENT_LIMIT = 256, EVENT_NAME_LIMIT = 1024 };

enum code_kind profile_kind_of_dso(struct text dso)
{
    dso = dso_plain_path(dso);
    if (text_ends_with(dso, TEXT(".odex")) || text_ends_with(dso, TEXT(".oat")) ||
        text_ends_with(dso, TEXT("@classes.dex")))
        return CODE_COMPILED;
    return dso_is_jit(dso) ? CODE_JIT : CODE_OTHER;
}

void profile_set_machine(struct profile *profile, struct text machine)
{
    struct text known = buffer_text(&profile->machine);

    if (!known.length) {
        buffer_set(&profile->machine, machine);
        profile->machine_file = profile->file;
    } else if (machine.length && !text_equals(known, machine)) {
        diag_die("%s: recorded on %.*s, but %s on %.*s; profiles must be of one machine",
                 profile->file, TEXT_SHOWN(machine), profile->machine_file, TEXT_SHOWN(known));
    }
}

bool profile_can_run(const struct profile *profile, struct text isa)
{
    /* An ISA also runs on the machine of its own name. A star stands for any ending. */
    static const struct {
        const char *isa, *machine;
    } pairs[] = {
        {"x86", "i686"},    {"x86", "x86_64"},   {"arm", "armv7*"},    {"arm", "armv8*"},
        {"arm", "aarch64"}, {"arm64", "armv8*"}, {"arm64", "aarch64"},
    };
    struct text machine = buffer_text(&profile->machine);

    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        struct text name = text_from(pairs[i].machine);
        bool is_open = text_drop_suffix(&name, TEXT("*"));
        if (text_equals(isa, text_from(pairs[i].isa)) &&
            (is_open ? text_starts_with(machine, name) : text_equals(machine, name)))
            return true;
    }
    return !machine.length || text_equals(machine, isa);
}

void profile_split_listed_events(struct profile *profile, const char *list)
{
    for (struct text rest = text_from(list ? list : ""); rest.length;) {
        struct text name = event_name_take_listed(&rest);
        struct text plain = event_name_plain(name, &profile->events.arena);
        if (!text_equals(name, plain))
            map_intern(&profile->split_events, event_name_without_modifiers(plain));
    }
}

struct profile_event *profile_get_event(struct profile *profile, struct text name)
{
    if (name.length > EVENT_NAME_LIMIT)
        diag_die("%s: an event's name is longer than the limit of 1,024 bytes", profile->file);
    struct profile_event **event =
        map_get_again(&profile->recorded_names, name, sizeof *event, &profile->latest_event);
    if (!*event) {
        struct text plain = event_name_plain(name, &profile->events.arena);
        bool is_split = map_find(&profile->split_events, event_name_without_modifiers(plain));
        *event = map_get(&profile->events, is_split ? name : plain, sizeof **event, nullptr);
    }
    return *event;
}

struct profile_symbol *profile_get_symbol(struct profile *profile, struct text name,
                                          struct text dso, struct symbol_place place)
{
    bool is_shared = text_drop_suffix(&name, TEXT(" [DEDUPED]"));
    void *file = map_get_again(&profile->dsos, dso_plain_path(dso), 0, &profile->latest_dso);
    uint64_t numbers[] = {(uintptr_t)file, place.start, place.length,
                          (uint64_t)place.has_start + place.has_length};

    if (!name.length)
        return nullptr;
    buffer_set(&profile->key, name);
    buffer_add(&profile->key, MAP_KEY(numbers));
    struct profile_symbol *symbol =
        map_get(&profile->symbols, buffer_text(&profile->key), sizeof *symbol, nullptr);
    symbol->name = (struct text){map_key(symbol).data, name.length};
    symbol->place = place;
    symbol->is_shared |= is_shared;
    return symbol;
}

static void begin_counting(struct profile *profile, struct profile_event *event)
{
    struct text name = map_key(event);

    if (profile->counted.count == EVENT_LIMIT)
        diag_die("%s: more events than the limit of %d", profile->file, EVENT_LIMIT);
    if (text_has(name, '\n') || text_has(name, '"'))
        diag_die("%s: a dump cannot hold the name of the event '%.*s'", profile->file,
                 TEXT_SHOWN(name));
    event->is_counted = true;
    *ARRAY_PUSH(&profile->counted) = event;
}

void profile_add(struct profile *profile, struct profile_event *event,
                 struct profile_symbol *symbol, uint64_t offset, uint128 count)
{
    if (!event->is_counted)
        begin_counting(profile, event);
    event->totals[CODE_COMPILED] += count;
    if (event->totals[CODE_COMPILED] > UINT64_MAX)
        diag_die("%s: the total of %.*s overflows 64 bits", profile->file,
                 TEXT_SHOWN(map_key(event)));
    if (symbol)
        *ARRAY_PUSH(&symbol->samples) = (struct profile_sample){event, offset, (uint64_t)count};
}

void profile_add_sums(struct profile *profile, struct offset_sums *sums)
{
    offset_sums_flush(sums);
    MAP_FOR_EACH (uint128, sum, &sums->map) {
        struct offset_key key = offset_sums_key_of(sum);
        profile_add(profile, key.event, key.code, key.offset, *sum);
    }
    map_release(&sums->map);
}

void profile_release(struct profile *profile)
{
    MAP_FOR_EACH (struct profile_symbol, symbol, &profile->symbols)
        free(symbol->samples.items);
    map_release(&profile->events);
    map_release(&profile->recorded_names);
    map_release(&profile->split_events);
    map_release(&profile->dsos);
    map_release(&profile->symbols);
    free(profile->counted.items);
    buffer_release(&profile->machine);
    buffer_release(&profile->key);
}
