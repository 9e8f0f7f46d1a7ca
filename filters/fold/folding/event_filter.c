#include "filters/fold/folding/event_filter.h"

#include "common/base/buffer.h"
#include "common/io/diag.h"

enum { LISTED_EVENTS = 20 };

/* Keyed by the name as printed. */
struct event {
    struct text plain_name; /* the same on both kinds of core of a hybrid CPU */
    uint64_t samples;
};

static struct text make_plain_name(struct text name, struct arena *arena)
{
    struct text rest = name;

    if (!text_drop_prefix(&rest, TEXT("cpu_core/")) && !text_drop_prefix(&rest, TEXT("cpu_atom/")))
        return name;
    const char *slash = memchr(rest.data, '/', rest.length);
    if (!slash)
        return name;

    struct text modifiers = text_between(slash + 1, text_end(rest));
    struct buffer plain = {0};
    buffer_add(&plain, text_between(rest.data, slash));
    if (modifiers.length && *modifiers.data != ':')
        buffer_add_byte(&plain, ':');
    buffer_add(&plain, modifiers);
    name = arena_copy(arena, buffer_text(&plain));
    buffer_release(&plain);
    return name;
}

static bool is_named(const struct event *event, struct text name)
{
    return text_equals(event->plain_name, name) || text_equals(map_key(event), name);
}

static bool has_stem(struct text name, struct text stem)
{
    return text_drop_prefix(&name, stem) &&
           (text_starts_with(name, TEXT(":")) || text_starts_with(name, TEXT("/")));
}

/* Weighs a new event against the choice so far. Returns whether it takes that one's place. */
static bool consider(struct event_filter *filter, const struct event *event)
{
    struct text wanted = filter->wanted ? text_from(filter->wanted) : event->plain_name;

    if (filter->is_settled)
        return false;
    if (is_named(event, wanted)) {
        filter->is_settled = true;
        filter->chosen = wanted;
    } else if (!filter->has_chosen && has_stem(event->plain_name, wanted)) {
        filter->chosen = event->plain_name;
    } else if (!filter->has_chosen && has_stem(map_key(event), wanted)) {
        filter->chosen = map_key(event);
    } else {
        return false;
    }
    filter->has_chosen = true;
    return true;
}

static bool is_kept(const struct event_filter *filter, const struct event *event)
{
    return filter->has_chosen && is_named(event, filter->chosen);
}

enum event_verdict event_filter_judge(struct event_filter *filter, struct text name)
{
    struct event *event = map_get_again(&filter->events, name, sizeof *event, &filter->latest);

    if (event->samples++ == 0) {
        event->plain_name = make_plain_name(map_key(event), &filter->events.arena);
        if (consider(filter, event))
            return EVENT_KEPT_INSTEAD;
    }
    return is_kept(filter, event) ? EVENT_KEPT : EVENT_LEFT_OUT;
}

static struct text shown_name(struct text name)
{
    return name.length ? name : TEXT("(no event name)");
}

/* Lists the events that were left out, and returns the number of their samples. */
static uint64_t list_left_out(const struct event_filter *filter, struct buffer *list)
{
    uint64_t samples = 0, count = 0;

    MAP_FOR_EACH (struct event, event, &filter->events) {
        if (is_kept(filter, event))
            continue;
        samples += event->samples;
        if (count++ < LISTED_EVENTS)
            buffer_printf(list, "%s%" PRIu64 " of %.*s", list->length ? ", " : "", event->samples,
                          TEXT_SHOWN(shown_name(map_key(event))));
    }
    if (count > LISTED_EVENTS)
        buffer_printf(list, " and %" PRIu64 " more events", count - LISTED_EVENTS);
    return samples;
}

void event_filter_finish(struct event_filter *filter)
{
    struct buffer list = {0};
    uint64_t left_out = list_left_out(filter, &list);

    if (left_out && !filter->has_chosen)
        diag_die("no event matches '%s'; the samples are %s", filter->wanted, buffer_string(&list));
    if (left_out)
        diag_warn("kept %.*s and left out %" PRIu64 " sample%s: %s; -e picks another event",
                  TEXT_SHOWN(shown_name(filter->chosen)), left_out, plural(left_out),
                  buffer_string(&list));
    buffer_release(&list);
    map_release(&filter->events);
}
