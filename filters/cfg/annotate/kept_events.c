#include "filters/cfg/annotate/kept_events.h"

#include "common/base/sort.h"
#include "filters/cfg/profile/event_name.h"

static int compare_ranks(const void *a, const void *b)
{
    size_t first = event_name_rank(map_key(a)), second = event_name_rank(map_key(b));
    return ORDER_OF(first, second);
}

/* A comma between slashes is part of a raw event, as in cpu/event=0x3c,umask=0/. */
static struct text take_listed(struct text *list)
{
    struct text name = {list->data, 0};

    for (bool is_raw = false; name.length < list->length; name.length++) {
        is_raw ^= name.data[name.length] == '/';
        if (name.data[name.length] == ',' && !is_raw)
            break;
    }
    *list = text_after(*list, MIN(name.length + 1, list->length));
    return text_trim(name);
}

static void keep_listed(struct profile_event **events, const struct text *names, size_t count,
                        struct text list)
{
    do {
        struct text wanted = take_listed(&list);
        size_t found = event_name_find(names, count, wanted, 0);
        if (found == count)
            event_name_die_absent(names, count, wanted, "those in compiled code");
        for (; found < count; found = event_name_find(names, count, wanted, found + 1))
            events[found]->is_kept = true;
    } while (list.length);
}

struct kept_events kept_events_choose(struct profile *profile, const char *list,
                                      const char *primary)
{
    struct profile_event **events = profile->counted.items;
    size_t count = profile->counted.count;
    struct kept_events kept = {memory_new(count, sizeof *kept.events),
                               memory_new(count, sizeof *kept.names)};

    sort_pointers((void **)events, count, compare_ranks);
    for (size_t i = 0; i < count; i++) {
        kept.names[i] = map_key(events[i]);
        events[i]->is_kept = !list;
    }
    if (list)
        keep_listed(events, kept.names, count, text_from(list));
    for (size_t i = 0; i < count; i++) {
        if (events[i]->is_kept) {
            events[i]->column = kept.count++;
            kept.events[events[i]->column] = events[i];
            kept.names[events[i]->column] = kept.names[i];
        }
    }
    if (primary)
        kept.primary = event_name_find(kept.names, kept.count, text_from(primary), 0);
    if (primary && kept.primary == kept.count)
        event_name_die_absent(kept.names, kept.count, text_from(primary), "those that are kept");
    return kept;
}

void kept_events_release(struct kept_events *kept)
{
    free(kept->events);
    free(kept->names);
}
