/*
 * Decides which method each symbol belongs to, and never guesses.
 *
 * A symbol with a signature is settled by the method of that name. One without is settled only
 * when its class ends, as any later method of the class may be an overload that fits it too.
 */
#ifndef CFG_ANNOTATE_MATCHER_H
#define CFG_ANNOTATE_MATCHER_H

#include "filters/cfg/dump/listing.h"
#include "filters/cfg/profile/profile.h"

/* A method that has a listing, and a name that the profile knows. */
struct candidate {
    struct text name;
    struct claim *claims; /* the symbols that it won, linked by next_won */
};

/* How far a symbol got towards a method. */
enum verdict {
    VERDICT_NOT_IN_DUMP,
    VERDICT_NO_LISTING,
    VERDICT_MISFIT,
    VERDICT_AMBIGUOUS,
    VERDICT_PLACED,
};

/* A symbol that has samples of a kept event. */
struct claim {
    const struct profile_symbol *symbol;
    const struct namesakes *namesakes;
    struct candidate *fit; /* the method that fits, until the class ends */
    bool is_placed, fits_several;
    struct claim *next_namesake, *next_at_offset, *next_won;
};

struct matcher {
    struct claim *claims;
    size_t claim_count;
    struct map by_name;             /* of namesakes */
    struct map by_last_offset;      /* of the claims on short names that are still worth a try */
    struct namesakes *full, *brief; /* the claims on the latest method's two names, or null */
    ARRAY(struct claim *) unsettled;
    struct buffer class;
    uint64_t classes_ended;
};

void matcher_init(struct matcher *matcher, const struct profile *profile);

/* Whether symbols wait for the end of the class. */
static inline bool matcher_is_waiting(const struct matcher *matcher)
{
    return matcher->unsettled.count;
}

/* Moves on to the next method, and returns whether a symbol has its name. */
bool matcher_meet(struct matcher *matcher, struct text name);

/* Offers the latest method's listing, which `pass` holds. `candidate` must last until settled. */
void matcher_offer(struct matcher *matcher, struct candidate *candidate,
                   const struct listing *listing, const struct dump_piece *pass);

void matcher_end_class(struct matcher *matcher);

enum verdict claim_verdict(const struct claim *claim);

void matcher_release(struct matcher *matcher);

#endif
