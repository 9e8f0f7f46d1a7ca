#include "filters/cfg/annotate/matcher.h"

#include "common/io/diag.h"

/* The claims on one name, and what the dump has shown of methods with that name. */
struct namesakes {
    struct claim *first;
    bool is_in_dump, has_listing, has_overloads;
    uint64_t latest_class; /* the matcher's classes_ended at the latest listing */
};

struct name_and_offset {
    const struct namesakes *namesakes;
    uint64_t offset;
};

/* A method's listing, while the claims on its names are tried. */
struct offer {
    struct candidate *candidate;
    const struct listing *listing;
    const struct dump_piece *pass;
    struct map offsets; /* of its instructions */
};

static void add_claim(struct matcher *matcher, const struct profile_symbol *symbol,
                      uint64_t last_offset)
{
    struct namesakes *namesakes =
        map_get(&matcher->by_name, symbol->name, sizeof *namesakes, nullptr);
    struct claim *claim = &matcher->claims[matcher->claim_count++];

    *claim = (struct claim){symbol, namesakes, .next_namesake = namesakes->first};
    namesakes->first = claim;
    if (!text_has(symbol->name, '(')) {
        struct name_and_offset key = {namesakes, last_offset};
        struct claim **first =
            map_get(&matcher->by_last_offset, MAP_KEY(key), sizeof *first, nullptr);
        claim->next_at_offset = *first;
        *first = claim;
    }
}

void matcher_init(struct matcher *matcher, const struct profile *profile)
{
    *matcher = (struct matcher){memory_new(map_count(&profile->symbols), sizeof(struct claim))};
    MAP_FOR_EACH (struct profile_symbol, symbol, &profile->symbols) {
        bool is_kept = false;
        uint64_t last_offset = 0;
        FOR_EACH_SAMPLE (sample, symbol) {
            is_kept |= sample->event->is_kept;
            last_offset = MAX(last_offset, sample->offset);
        }
        if (is_kept)
            add_claim(matcher, symbol, last_offset);
    }
}

/* From "int demo.A.f(int)" to "demo.A.f". */
static struct text short_name_of(struct text name)
{
    struct text head = name, type;

    text_take_field(&name, '(', &head);
    name = head;
    text_take_field(&name, ' ', &type);
    return name.data ? name : head;
}

static struct text class_of(struct text short_name)
{
    const char *dot = memrchr(short_name.data, '.', short_name.length);
    return text_between(short_name.data, dot ? dot : short_name.data);
}

static struct namesakes *meet_name(const struct matcher *matcher, struct text name)
{
    struct namesakes *namesakes = map_find(&matcher->by_name, name);

    if (namesakes)
        namesakes->is_in_dump = true;
    return namesakes;
}

bool matcher_meet(struct matcher *matcher, struct text name)
{
    struct text short_name = short_name_of(name), class = class_of(short_name);

    if (!text_equals(class, buffer_text(&matcher->class))) {
        matcher_end_class(matcher);
        buffer_set(&matcher->class, class);
    }
    matcher->full = meet_name(matcher, name);
    matcher->brief = short_name.length < name.length ? meet_name(matcher, short_name) : nullptr;
    return matcher->full || matcher->brief;
}

/* A longer listing is another compilation. A shorter may lack only a pool of literals. */
static bool is_short_enough(const struct listing *listing, const struct profile_symbol *symbol)
{
    return !symbol->place.has_length || listing->length <= symbol->place.length;
}

static bool has_every_offset(const struct map *offsets, const struct profile_symbol *symbol)
{
    FOR_EACH_SAMPLE (sample, symbol)
        if (!map_find(offsets, MAP_KEY(sample->offset)))
            return false;
    return true;
}

static void refuse_repeat(const struct claim *claim, const struct offer *offer)
{
    if (claim->is_placed || (claim->fit && text_equals(claim->fit->name, offer->candidate->name)))
        diag_die_at(offer->pass->file, offer->pass->line,
                    "a second listing fits the samples of '%.*s'; dex2oat appends to its dump, so "
                    "delete that before each run",
                    TEXT_SHOWN(claim->symbol->name));
}

static void place(struct claim *claim, struct candidate *candidate)
{
    claim->is_placed = true;
    claim->next_won = candidate->claims;
    candidate->claims = claim;
}

/* Tries a list of claims. One that has fitted two methods is ambiguous, and leaves the list. */
static void try_claims(struct matcher *matcher, struct claim **link, const struct offer *offer)
{
    for (struct claim *claim; link && (claim = *link);) {
        if (is_short_enough(offer->listing, claim->symbol) &&
            has_every_offset(&offer->offsets, claim->symbol)) {
            refuse_repeat(claim, offer);
            if (claim->fit)
                claim->fits_several = true;
            else
                *ARRAY_PUSH(&matcher->unsettled) = claim;
            claim->fit = offer->candidate;
        }
        if (claim->fits_several)
            *link = claim->next_at_offset;
        else
            link = &claim->next_at_offset;
    }
}

/* A name may have thousands of symbols, so only those whose last offset is listed are tried. */
static void offer_to_short_name(struct matcher *matcher, struct offer *offer)
{
    struct namesakes *namesakes = matcher->brief;
    const struct listing *listing = offer->listing;

    namesakes->has_overloads |=
        namesakes->has_listing && namesakes->latest_class == matcher->classes_ended;
    namesakes->has_listing = true;
    namesakes->latest_class = matcher->classes_ended;
    for (size_t i = 0; i < listing->instructions.count; i++) {
        uint64_t offset = listing->instructions.items[i].offset;
        *(uint64_t *)map_get(&offer->offsets, MAP_KEY(offset), sizeof offset, nullptr) = offset;
    }
    MAP_FOR_EACH (uint64_t, offset, &offer->offsets) {
        struct name_and_offset key = {namesakes, *offset};
        try_claims(matcher, map_find(&matcher->by_last_offset, MAP_KEY(key)), offer);
    }
    map_release(&offer->offsets);
}

static void offer_to_full_name(struct namesakes *namesakes, const struct offer *offer)
{
    namesakes->has_listing = true;
    for (struct claim *claim = namesakes->first; claim; claim = claim->next_namesake) {
        if (is_short_enough(offer->listing, claim->symbol)) {
            refuse_repeat(claim, offer);
            place(claim, offer->candidate);
        }
    }
}

void matcher_offer(struct matcher *matcher, struct candidate *candidate,
                   const struct listing *listing, const struct dump_piece *pass)
{
    struct offer offer = {candidate, listing, pass};

    if (matcher->full)
        offer_to_full_name(matcher->full, &offer);
    if (matcher->brief)
        offer_to_short_name(matcher, &offer);
}

/* A symbol with no start may hold the samples of several overloads. */
static bool is_ambiguous(const struct claim *claim)
{
    return claim->fits_several ||
           (!claim->symbol->place.has_start && claim->namesakes->has_overloads);
}

void matcher_end_class(struct matcher *matcher)
{
    for (size_t i = 0; i < matcher->unsettled.count; i++) {
        struct claim *claim = matcher->unsettled.items[i];
        if (!claim->is_placed && !is_ambiguous(claim))
            place(claim, claim->fit);
        claim->fit = nullptr;
    }
    matcher->unsettled.count = 0;
    matcher->classes_ended++;
}

enum verdict claim_verdict(const struct claim *claim)
{
    if (claim->is_placed)
        return VERDICT_PLACED;
    if (is_ambiguous(claim))
        return VERDICT_AMBIGUOUS;
    if (claim->namesakes->has_listing)
        return VERDICT_MISFIT;
    return claim->namesakes->is_in_dump ? VERDICT_NO_LISTING : VERDICT_NOT_IN_DUMP;
}

void matcher_release(struct matcher *matcher)
{
    free(matcher->claims);
    free(matcher->unsettled.items);
    map_release(&matcher->by_name);
    map_release(&matcher->by_last_offset);
    buffer_release(&matcher->class);
}
