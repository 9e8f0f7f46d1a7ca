/*
 * Names of events, such as cycles:u, where the u is a modifier.
 *
 * perf may print one event under several names, as cpu_core/cycles/u and cpu_atom/cycles:u/ on a
 * CPU with two kinds of core. Its *plain name*, here cycles:u, is the same on all of them.
 */
#ifndef COMMON_PERF_EVENT_NAME_H
#define COMMON_PERF_EVENT_NAME_H

#include "common/base/arena.h"

/* The plain name, which is either `name` itself or a copy in `arena`. */
struct text event_name_plain(struct text name, struct arena *arena);

struct text event_name_without_modifiers(struct text name);

/* Takes the next name off a list that has commas between them. */
struct text event_name_take_listed(struct text *list);

/*
 * The first of the names from `from` on that a user means by `wanted`, or `count`. That is the one
 * of that full name, or else any that is `wanted` without its modifiers.
 */
size_t event_name_find(const struct text *names, size_t count, struct text wanted, size_t from);

/* Ends the run, listing the names that there are. `what` describes them. */
[[noreturn]] void event_name_die_absent(const struct text *names, size_t count, struct text wanted,
                                        const char *what);

#endif
