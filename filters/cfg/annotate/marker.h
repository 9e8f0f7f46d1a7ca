/* Writes the lines of a matched method that change: its name, its flags and its code. */
#ifndef CFG_ANNOTATE_MARKER_H
#define CFG_ANNOTATE_MARKER_H

#include "filters/cfg/annotate/kept_events.h"
#include "filters/cfg/annotate/matcher.h"

/* It starts zeroed but for `kept`, and serves one method after another. */
struct marker {
    const struct kept_events *kept;
    bool has_landed; /* any sample, on any instruction so far */
    uint64_t landed; /* the weight of the primary event that did */

    struct map by_offset;       /* a spot each */
    ARRAY(uint64_t) sums;       /* the method's counts by column, then a block's */
    ARRAY(struct spot *) spots; /* of the instructions of a block */
    size_t count_width, shares_width;
    struct buffer scratch;
};

/* Sums up the samples of the claims that a method won. The calls below then write that method. */
void marker_weigh(struct marker *marker, const struct claim *claims);

/* Without a newline. */
void marker_write_name(struct marker *marker, struct text name);

/* `listing` is the parsed `pass`. */
void marker_write_pass(struct marker *marker, struct text pass, const struct listing *listing);

void marker_release(struct marker *marker);

#endif
