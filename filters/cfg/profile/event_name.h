/* Names of events, such as cpu-cycles:u, where the u is a modifier. */
#ifndef CFG_PROFILE_EVENT_NAME_H
#define CFG_PROFILE_EVENT_NAME_H

#include "common/base/buffer.h"

/* Its place in the fixed order of annotations. All events that have none share the last. */
size_t event_name_rank(struct text name);

/*
 * The first of the names from `from` on that a user means by `wanted`, or `count`. That is the one
 * of that full name, or else any that is `wanted` without its modifiers.
 */
size_t event_name_find(const struct text *names, size_t count, struct text wanted, size_t from);

/* Ends the run, listing the names that there are. `what` describes them. */
_Noreturn void event_name_die_absent(const struct text *names, size_t count, struct text wanted,
                                     const char *what);

#endif
