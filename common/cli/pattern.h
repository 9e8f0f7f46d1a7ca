/* A user's PCRE2 pattern, matched on bytes. */
#ifndef COMMON_CLI_PATTERN_H
#define COMMON_CLI_PATTERN_H

#include "common/base/buffer.h"

struct pattern;

/* A pattern that does not compile is bad usage of `option`. Both must outlive the pattern. */
struct pattern *pattern_compile(const char *option, const char *expression);

/* Searches `subject`. A match that cannot be decided ends the run; it is never "no match". */
bool pattern_match(struct pattern *pattern, struct text subject);

/* A group of the last match, within its subject; 0 is all of it. `data` is null if it is unset. */
struct text pattern_group(const struct pattern *pattern, unsigned number);
struct text pattern_named_group(const struct pattern *pattern, const char *name);

/* Sets `out` to `subject` without any of its matches, and returns whether there was one. */
bool pattern_remove(struct pattern *pattern, struct text subject, struct buffer *out);

/* The names of the named groups, by index from 0, and then null. */
const char *pattern_group_name(const struct pattern *pattern, unsigned index);

/* Takes null too. */
void pattern_free(struct pattern *pattern);

#endif
