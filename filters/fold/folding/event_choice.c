#include "filters/fold/folding/event_choice.h"

#include "common/base/buffer.h"
#include "common/io/diag.h"
#include "common/perf/event_name.h"

enum { LISTED_EVENTS = 20 };

/* An event is kept in the map under the name that perf printed. */
struct seen_event {
    struct text plain_name;
    uint64_t samples;
    bool is_kept;
};

static bool is_named(const struct seen_event *event, struct text name)
{
    return text_equals(event->plain_name, name) || text_equals(map_key(event), name);
}

/* Whether the name is `stem` and then modifiers, terms or a second part. */
static bool has_stem(struct text name, struct text stem)
{
    return text_drop_prefix(&name, stem) && name.length &&
           (text_ends_with(stem, TEXT("/")) || text_has(TEXT(":/,"), *name.data));
}

/* Chooses a new event if it fits the wanted name better than any before. Returns whether it did. */
static bool choose_if_better(struct event_choice *choice, const struct seen_event *event)
{
    struct text wanted = choice->wanted ? text_from(choice->wanted) : event->plain_name;

    if (choice->is_settled)
        return false;
    if (is_named(event, wanted)) {
        choice->is_settled = true;
        choice->chosen = wanted;
    } else if (!choice->has_chosen && has_stem(event->plain_name, wanted)) {
        choice->chosen = event->plain_name;
    } else if (!choice->has_chosen && has_stem(map_key(event), wanted)) {
        choice->chosen = map_key(event);
    } else {
        return false;
    }
    choice->has_chosen = true;
    return true;
}

static void judge_by_choice(const struct event_choice *choice, struct seen_event *event)
{
    event->is_kept = choice->has_chosen && is_named(event, choice->chosen);
}

enum event_verdict event_choice_judge(struct event_choice *choice, struct text name)
{
    struct seen_event *event = map_get_again(&choice->events, name, sizeof *event, &choice->latest);

    if (event->samples++ == 0) {
        event->plain_name = event_name_plain(map_key(event), &choice->events.arena);
        if (choose_if_better(choice, event)) {
            MAP_FOR_EACH (struct seen_event, other, &choice->events)
                judge_by_choice(choice, other);
            return EVENT_KEPT_INSTEAD;
        }
        judge_by_choice(choice, event);
    }
    return event->is_kept ? EVENT_KEPT : EVENT_LEFT_OUT;
}

static struct text shown_name(struct text name)
{
    return name.length ? name : TEXT("(no event name)");
}

/* Lists the events that were left out, and returns the number of their samples. */
static uint64_t list_left_out(const struct event_choice *choice, struct buffer *list)
{
    uint64_t samples = 0, count = 0;

    MAP_FOR_EACH (struct seen_event, event, &choice->events) {
        if (event->is_kept)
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

void event_choice_finish(struct event_choice *choice)
{
    struct buffer list = {};
    uint64_t left_out = list_left_out(choice, &list);

    if (left_out && !choice->has_chosen)
        diag_die("no event matches '%s'; the samples are %s", choice->wanted, buffer_string(&list));
    if (left_out)
        diag_warn("kept %.*s and left out %" PRIu64 " sample%s: %s; -e picks another event",
                  TEXT_SHOWN(shown_name(choice->chosen)), left_out, plural(left_out),
                  buffer_string(&list));
    buffer_release(&list);
    map_release(&choice->events);
}
