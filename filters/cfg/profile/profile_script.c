#include "common/perf/script/perf_script.h"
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
    struct symbol_place place = {.start = frame->address - frame->offset, .has_start = true};

    if (site.kind != CODE_COMPILED || !frame->symbol.length)
        return site;
    if (!frame->has_offset)
        diag_die_at(profile->file, line,
                    "the symbol '%.*s' has no offset; use perf script -F +symoff",
                    TEXT_SHOWN(frame->symbol));
    site.offset = frame->offset;
    site.symbol = profile_get_symbol(profile, frame->symbol, frame->dso, place);
    return site;
}

static struct site own_site(struct profile *profile, const struct perf_sample *sample,
                            uint64_t line)
{
    for (size_t i = 0; i < sample->frames.count; i++) {
        struct perf_frame *frame = sample->frames.items[i];
        if (frame->is_inlined)
            continue;
        if (!frame->memo) {
            frame->memo = arena_new(sample->memos, sizeof(struct site));
            *(struct site *)frame->memo = locate(profile, frame, line);
        }
        return *(struct site *)frame->memo;
    }
    return (struct site){CODE_OTHER};
}

void profile_script_read(struct profile *profile, struct input *input, bool skip_bad)
{
    struct perf_script script;
    struct offset_sums sums = {};

    perf_script_init(&script, skip_bad);
    for (const struct perf_sample *sample; (sample = perf_script_next(&script, input));) {
        struct text name = sample->event;
        struct profile_event *event =
            profile_get_event(profile, name.length ? name : TEXT("samples"));
        struct site site = own_site(profile, sample, script.line);
        if (site.kind == CODE_COMPILED)
            offset_sums_add(&sums, (struct offset_key){site.symbol, event, site.offset},
                            sample->weight);
        else
            event->totals[site.kind] += sample->weight;
    }
    perf_script_finish(&script);
    profile_add_sums(profile, &sums);
}
