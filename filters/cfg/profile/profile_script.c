#include "common/perf/perf_script.h"
#include "filters/cfg/profile/profile_file.h"

/* What a frame's line says, worked out once. */
struct site {
    enum code_kind kind;
    struct profile_symbol *symbol;
    uint64_t offset;
};

static struct site locate(struct profile *profile, const struct perf_frame *frame, uint64_t line)
{
    struct site site = {frame->has_dso ? profile_kind_of_dso(frame->dso) : CODE_COMPILED};
    struct symbol_place place = {0};

    if (site.kind != CODE_COMPILED || !frame->symbol.length)
        return site;
    if (!number_parse_hex(frame->offset, &site.offset))
        diag_die_at(profile->file, line,
                    "the symbol '%.*s' has no offset; use perf script -F +symoff",
                    TEXT_SHOWN(frame->symbol));
    place.has_start = number_parse_hex(frame->address, &place.start);
    place.start = place.has_start ? place.start - site.offset : 0;
    site.symbol = profile_get_symbol(profile, frame->symbol, frame->dso, place);
    return site;
}

static struct site own_site(struct profile *profile, struct perf_script *script,
                            const struct perf_sample *sample)
{
    for (size_t i = 0; i < sample->frames.count; i++) {
        struct perf_frame *frame = sample->frames.items[i];
        if (frame->is_inlined)
            continue;
        if (!frame->memo) {
            frame->memo = arena_new(&script->cache.arena, sizeof(struct site));
            *(struct site *)frame->memo = locate(profile, frame, sample->line);
        }
        return *(struct site *)frame->memo;
    }
    return (struct site){CODE_OTHER};
}

void profile_script_read(struct profile *profile, struct input *input,
                         struct bad_records *bad_records)
{
    struct perf_script script = {.bad_records = bad_records};
    struct offset_sums sums = {0};

    for (const struct perf_sample *sample; (sample = perf_script_next(&script, input));) {
        struct text name = sample->header.event;
        struct profile_event *event =
            profile_get_event(profile, name.length ? name : TEXT("samples"));
        struct site site = own_site(profile, &script, sample);
        if (site.kind == CODE_COMPILED)
            offset_sums_add(&sums, (struct offset_key){site.symbol, event, site.offset},
                            sample->weight);
        else
            event->totals[site.kind] += sample->weight;
    }
    bad_records_finish(bad_records);
    perf_script_finish(&script);
    profile_add_sums(profile, &sums);
}
