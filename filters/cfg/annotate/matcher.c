#include "filters/cfg/annotate/matcher.h"

#include "common/io/diag.h"

static bool has_kept_sample(const struct profile_symbol *symbol)
{
    FOR_EACH_SAMPLE (sample, symbol)
        if (sample->event->is_kept)
            return true;
    return false;
}

void matcher_init(struct matcher *matcher, const struct profile *profile)
{
    *matcher = (struct matcher){memory_new(map_count(&profile->symbols), sizeof(struct claim))};
    MAP_FOR_EACH (struct profile_symbol, symbol, &profile->symbols) {
        if (!has_kept_sample(symbol))
            continue;
        struct claim **first = map_get(&matcher->by_name, symbol->name, sizeof *first, NULL);
        struct claim *claim = &matcher->claims[matcher->claim_count++];
        *claim = (struct claim){symbol, .next_namesake = *first};
        *first = claim;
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

static void raise_verdict(struct claim *claim, enum verdict verdict)
{
    claim->verdict = MAX(claim->verdict, verdict);
}

static struct claim *find_claims(const struct matcher *matcher, struct text name)
{
    struct claim **first = map_find(&matcher->by_name, name);

    for (struct claim *claim = first ? *first : NULL; claim; claim = claim->next_namesake)
        raise_verdict(claim, VERDICT_NO_LISTING);
    return first ? *first : NULL;
}

bool matcher_meet(struct matcher *matcher, struct text name)
{
    struct text short_name = short_name_of(name), class = class_of(short_name);

    if (!text_equals(class, buffer_text(&matcher->class))) {
        matcher_end_class(matcher);
        buffer_set(&matcher->class, class);
    }
    matcher->full = find_claims(matcher, name);
    matcher->brief = short_name.length < name.length ? find_claims(matcher, short_name) : NULL;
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

static void refuse_repeat(const struct claim *claim, const struct candidate *candidate,
                          const struct dump_piece *pass)
{
    if (claim->verdict == VERDICT_PLACED ||
        (claim->fit && text_equals(claim->fit->name, candidate->name)))
        diag_die_at(pass->file, pass->line,
                    "a second listing fits the samples of '%.*s'; dex2oat appends to its dump, so "
                    "delete that before each run",
                    TEXT_SHOWN(claim->symbol->name));
}

static void place(struct claim *claim, struct candidate *candidate)
{
    claim->verdict = VERDICT_PLACED;
    claim->next_won = candidate->claims;
    candidate->claims = claim;
}

static void offer_to_short_names(struct matcher *matcher, struct candidate *candidate,
                                 const struct listing *listing, const struct dump_piece *pass)
{
    struct map offsets = {0};

    for (size_t i = 0; i < listing->instructions.count; i++)
        map_get(&offsets, MAP_KEY(listing->instructions.items[i].offset), 0, NULL);
    for (struct claim *claim = matcher->brief; claim; claim = claim->next_namesake) {
        raise_verdict(claim, VERDICT_MISFIT);
        if (claim->listing_count++ == 0)
            *ARRAY_PUSH(&matcher->unsettled) = claim;
        if (is_short_enough(listing, claim->symbol) && has_every_offset(&offsets, claim->symbol)) {
            refuse_repeat(claim, candidate, pass);
            claim->fit = candidate;
            claim->fit_count++;
        }
    }
    map_release(&offsets);
}

void matcher_offer(struct matcher *matcher, struct candidate *candidate,
                   const struct listing *listing, const struct dump_piece *pass)
{
    for (struct claim *claim = matcher->full; claim; claim = claim->next_namesake) {
        raise_verdict(claim, VERDICT_MISFIT);
        if (is_short_enough(listing, claim->symbol)) {
            refuse_repeat(claim, candidate, pass);
            place(claim, candidate);
        }
    }
    if (matcher->brief)
        offer_to_short_names(matcher, candidate, listing, pass);
}

void matcher_end_class(struct matcher *matcher)
{
    for (size_t i = 0; i < matcher->unsettled.count; i++) {
        struct claim *claim = matcher->unsettled.items[i];
        /* With no start, one symbol may hold the samples of several overloads. */
        size_t rivals = claim->symbol->place.has_start ? claim->fit_count : claim->listing_count;
        if (rivals > 1)
            raise_verdict(claim, VERDICT_AMBIGUOUS);
        if (claim->fit && claim->verdict < VERDICT_AMBIGUOUS)
            place(claim, claim->fit);
        claim->fit = NULL;
        claim->listing_count = claim->fit_count = 0;
    }
    matcher->unsettled.count = 0;
}

void matcher_release(struct matcher *matcher)
{
    free(matcher->claims);
    free(matcher->unsettled.items);
    map_release(&matcher->by_name);
    buffer_release(&matcher->class);
}
