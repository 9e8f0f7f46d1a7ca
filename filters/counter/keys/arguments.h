/* Parses the lists and assignments that options take. A malformed one is bad usage. */
#ifndef COUNTER_KEYS_ARGUMENTS_H
#define COUNTER_KEYS_ARGUMENTS_H

#include "common/base/map.h"
#include "common/cli/cli.h"

/*
 * Makes each name in arguments like "A,B" a key of `names`, with a zeroed value of this size.
 * Blanks around a name are dropped.
 */
void arguments_add_names(struct map *names, size_t value_size, const char *option,
                         const cli_list *arguments, bool folds_case);

struct assignment {
    struct text label, value;
};

/* "LABEL=VALUE", split at the first =. Neither side may be empty. */
struct assignment arguments_split_assignment(const char *option, const char *argument);

#endif
