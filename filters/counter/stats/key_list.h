/* The keys that one message names. Past a screenful they are only counted. A list starts zeroed. */
#ifndef COUNTER_STATS_KEY_LIST_H
#define COUNTER_STATS_KEY_LIST_H

#include "common/base/buffer.h"

struct key_list {
    bool is_brief; /* name only a few keys, as one cause explains them all */
    uint64_t count, unnamed_count;
    struct buffer names, scratch;
};

void key_list_add(struct key_list *list, struct text key);

/* If the list has keys, these warn or die with "what: the keys". The first releases it. */
void key_list_warn(struct key_list *list, const char *what);
void key_list_die(struct key_list *list, const char *what);

void key_list_release(struct key_list *list);

#endif
