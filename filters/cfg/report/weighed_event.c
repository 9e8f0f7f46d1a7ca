#include "filters/cfg/report/weighed_event.h"

#include "common/number/format.h"
#include "common/number/units.h"
#include "common/perf/event_name.h"
#include "common/report/table.h"

/* No clock is sampled this often. A lighter weight is a number of samples that had no periods. */
enum { SHORTEST_PERIOD_NS = 100 };

struct weighed_event weighed_event_new(struct text name)
{
    struct text stem = event_name_without_modifiers(name);
    struct weighed_event event = {.is_time = text_equals(stem, TEXT("cpu-clock")) ||
                                             text_equals(stem, TEXT("task-clock"))};

    buffer_set(&event.name, name);
    return event;
}

void weighed_event_count(struct weighed_event *event, const struct listing *listing)
{
    event->total += listing->weight;
    for (size_t i = 0; i < listing->instructions.count && event->is_time; i++) {
        uint64_t weight = listing->instructions.items[i].weight;
        event->is_time = !weight || weight >= SHORTEST_PERIOD_NS;
    }
}

void weighed_event_add_weight(struct buffer *out, const struct weighed_event *event, uint128 weight)
{
    (event->is_time ? units_add_time : units_add_amount)(out, (double)weight);
}

void weighed_event_describe(struct buffer *out, const struct weighed_event *event, uint128 weight)
{
    weighed_event_add_weight(out, event, weight);
    buffer_add_string(out, event->is_time ? " of " : " ");
    buffer_add(out, buffer_text(&event->name));
}

void add_share_of(struct buffer *out, uint128 part, uint128 whole)
{
    format_percent(out, share_of((double)part, (double)whole), 1);
}
