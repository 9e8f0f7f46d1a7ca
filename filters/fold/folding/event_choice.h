/* Picks the one event whose samples are folded, as weights of different events do not add up. */
#ifndef FOLD_FOLDING_EVENT_CHOICE_H
#define FOLD_FOLDING_EVENT_CHOICE_H

#include "common/base/map.h"

struct event_choice {
    const char *wanted;
    struct map events;
    void *latest;
    struct text chosen;
    bool has_chosen, is_settled; /* settled: no later event can match better */
};

/* `wanted` is what the user typed, or null for the first event that is seen. */
static inline struct event_choice event_choice_new(const char *wanted)
{
    return (struct event_choice){.wanted = wanted};
}

enum event_verdict {
    EVENT_LEFT_OUT,
    EVENT_KEPT,
    EVENT_KEPT_INSTEAD, /* this one matches better, so forget all samples kept so far */
};

/* Counts a sample of the event that perf printed as `name`. */
enum event_verdict event_choice_judge(struct event_choice *choice, struct text name);

/* Says what was left out, or dies if the wanted event never came; then frees. */
void event_choice_finish(struct event_choice *choice);

#endif
