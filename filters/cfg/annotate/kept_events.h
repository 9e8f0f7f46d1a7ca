/* The events that annotations list, in their order. */
#ifndef CFG_ANNOTATE_KEPT_EVENTS_H
#define CFG_ANNOTATE_KEPT_EVENTS_H

#include "filters/cfg/profile/profile.h"

struct kept_events {
    const struct profile_event **events; /* by column */
    struct text *names;
    size_t count;
    size_t primary; /* the column that decides the heat */
};

/*
 * Keeps the events in the comma-separated `list`, or all if that is null. `primary` may be null
 * too. A name that matches no event ends the run. The profile must have a counted event.
 */
struct kept_events kept_events_choose(struct profile *profile, const char *list,
                                      const char *primary);

void kept_events_release(struct kept_events *kept);

#endif
