/* Rows named in one message. Past a screenful they are only counted. It starts zeroed. */
#ifndef COUNTER_STATS_ROLL_H
#define COUNTER_STATS_ROLL_H

#include "common/base/buffer.h"

struct roll {
    bool is_brief; /* a few names will do, as there is nothing to mend */
    uint64_t count;
    struct buffer names, scratch;
};

void roll_add(struct roll *roll, struct text key);

/* If there are rows, says "what: their names", as a warning or as an error. It frees the roll. */
void roll_warn(struct roll *roll, const char *what);
void roll_die(struct roll *roll, const char *what);

#endif
