#include "filters/cfg/annotate/kept_events.h"

#include "common/base/sort.h"
#include "common/perf/event_name.h"

/* An event's place in the fixed order of annotations. All that have none share the last. */
static size_t rank_of(struct text name)
{
    static const char *const order[] = {
        "cpu-cycles",
        "stalled-cycles-frontend",
        "stalled-cycles-backend",
        "instructions",
        "branch-instructions",
        "branch-misses",
        "cache-references",
        "cache-misses",
        "task-clock",
        "context-switches",
        "page-faults",
    };
    struct text stem = event_name_without_modifiers(name);
    size_t rank = 0;

    if (text_equals(stem, TEXT("cycles")))
        return 0;
    while (rank < COUNT_OF(order) && !text_equals(stem, text_from(order[rank])))
        rank++;
    return rank;
}

static int compare_ranks(const void *a, const void *b)
{
    size_t first = rank_of(map_key(a)), second = rank_of(map_key(b));
    return ORDER_OF(first, second);
}

static void keep_listed(struct profile_event **events, const struct text *names, size_t count,
                        struct text list)
{
    do {
        struct text wanted = event_name_take_listed(&list);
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
