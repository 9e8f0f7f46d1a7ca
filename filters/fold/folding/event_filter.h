/* Picks the one event whose samples are folded, as weights of different events do not add up. */
#ifndef FOLD_FOLDING_EVENT_FILTER_H
#define FOLD_FOLDING_EVENT_FILTER_H

#include "common/base/map.h"

/* It starts zeroed but for `wanted`. */
struct event_filter {
    const char *wanted; /* or NULL for the first that is seen */
    struct map events;
    void *latest;
    struct text chosen;
    bool has_chosen, is_settled;
};

enum event_verdict {
    EVENT_LEFT_OUT,
    EVENT_KEPT,
    EVENT_KEPT_INSTEAD, /* this one matches better, so forget all samples kept so far */
};

/* Counts a sample of the event that perf printed as `name`. */
enum event_verdict event_filter_judge(struct event_filter *filter, struct text name);

/* Says what was left out, or dies if the wanted event never came; then frees. */
void event_filter_finish(struct event_filter *filter);

#endif
