/* Fills a profile from the perf.data that simpleperf record writes. */
#include "common/perf/data/recording.h"
#include "filters/cfg/profile/profile_file.h"

enum { PACKING_LIMIT = 200 };

/* The memo of a code_file. */
struct profiled_file {
    enum code_kind kind;
    struct ranges symbols; /* in compiled code only */
};

static struct profiled_file *get_file(struct profile *profile, struct range_store *store,
                                      struct code_file *file)
{
    if (file->memo)
        return file->memo;
    struct profiled_file *profiled = file->memo = arena_new(&store->arena, sizeof *profiled);
    profiled->kind = file->type == FILE_DEX          ? CODE_OTHER
                     : file->type == FILE_SYMBOL_MAP ? CODE_JIT
                                                     : profile_kind_of_dso(file->path);
    for (size_t i = 0; i < file->list.symbols.count && profiled->kind == CODE_COMPILED; i++) {
        const struct listed_symbol *listed = &file->list.symbols.items[i];
        struct symbol_place place = {listed->start, listed->length, true, true};
        ranges_set(store, &profiled->symbols, place.start, place.length,
                   profile_get_symbol(profile, listed->name, file->path, place));
    }
    return profiled;
}

/* Sums by address in a file, so that each address is given its symbol only once. */
static void sum_samples(struct profile *profile, struct range_store *store,
                        struct recording *recording, struct offset_sums *sums)
{
    for (const struct recorded_sample *sample; (sample = recording_next(recording));) {
        struct profile_event *event = sample->event->memo;
        if (!event)
            continue;
        const struct mapping *mapping =
            sample->cpu_mode == PERF_RECORD_MISC_KERNEL
                ? nullptr
                : processes_find_map(&recording->processes, sample->process, sample->ip)->value;
        struct profiled_file *file = mapping ? get_file(profile, store, mapping->file) : nullptr;
        enum code_kind kind = !mapping ? CODE_OTHER : mapping->is_jit ? CODE_JIT : file->kind;
        if (kind == CODE_COMPILED)
            offset_sums_add(sums, (struct offset_key){file, event, sample->ip + mapping->bias},
                            sample->sample.weight);
        else
            event->totals[kind] += sample->sample.weight;
    }
    offset_sums_flush(sums);
}

void profile_simpleperf_read(struct profile *profile, struct input *input)
{
    struct recording recording;
    struct range_store store = {};
    struct offset_sums sums = {};

    recording_open(&recording, input, PACKING_LIMIT);
    if (!container_lists_symbols(&recording.container))
        diag_die("%s: this perf.data has no symbols; if it is Linux perf's, pass it through "
                 "perf script, and if it is simpleperf's, let that end by itself",
                 input->name);
    for (size_t i = 0; i < recording.files.all.count; i++)
        get_file(profile, &store, recording.files.all.items[i]);
    for (size_t i = 0; i < recording.events.list.count; i++) {
        struct recorded_event *event = recording.events.list.items[i];
        event->memo = event->is_off_cpu ? nullptr : profile_get_event(profile, event->name);
    }
    profile_set_machine(profile, container_string(&recording.container, FEATURE_ARCH));
    sum_samples(profile, &store, &recording, &sums);
    MAP_FOR_EACH (uint128, sum, &sums.map) {
        struct offset_key key = offset_sums_key_of(sum);
        const struct profiled_file *file = key.code;
        struct profile_symbol *symbol = ranges_find(&file->symbols, key.offset).value;
        profile_add(profile, key.event, symbol, symbol ? key.offset - symbol->place.start : 0,
                    *sum);
    }
    recording_close(&recording);
    arena_release(&store.arena);
    map_release(&sums.map);
}
