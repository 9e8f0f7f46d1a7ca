#include "common/perf/data/events.h"

#include <stdckdint.h>

enum { SECTION_SIZE = 16, SHORTEST_ATTR = 48, ID_LIMIT = 4 * 1024 * 1024, EVENT_LIMIT = 65536 };
enum { ANY_ID = PERF_SAMPLE_ID | PERF_SAMPLE_IDENTIFIER };
enum { BEFORE_TIME = PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP | PERF_SAMPLE_TID };

struct event_id {
    uint64_t id;
    struct recorded_event *event;
};

static void add_id(struct events *events, struct binary *ids, struct recorded_event *event)
{
    uint64_t id = binary_take_u64(ids);
    struct event_id *known = map_get(&events->by_id, MAP_KEY(id), sizeof *known, nullptr);

    *known = (struct event_id){id, event};
    if (map_count(&events->by_id) > ID_LIMIT)
        diag_die("%s: more ids of events than the limit of %d", ids->file, ID_LIMIT);
}

static void add_event(struct events *events, struct text attr, struct binary ids)
{
    struct recorded_event *event = arena_new(&events->by_id.arena, sizeof *event);

    if (events->list.count == EVENT_LIMIT)
        diag_die("%s: more events than the limit of %d", ids.file, EVENT_LIMIT);
    memcpy(&event->attr, attr.data, MIN(attr.length, sizeof event->attr));
    event->time_offset = event_size_of(event, BEFORE_TIME);
    while (ids.rest.length)
        add_id(events, &ids, event);
    *ARRAY_PUSH(&events->list) = event;
}

void events_init(struct events *events, const struct container *container)
{
    const char *file = container->name;
    struct binary attrs = {container->attrs, file, "the list of events"};
    uint64_t unclaimed = container->bytes.length;

    *events = (struct events){};
    if (container->form == CONTAINER_STREAM)
        return;
    if (container->attr_size < SHORTEST_ATTR + SECTION_SIZE || !attrs.rest.length)
        binary_die(file, attrs.what, "has no room for an event");
    while (attrs.rest.length) {
        struct text attr = binary_take(&attrs, container->attr_size - SECTION_SIZE);
        struct binary ids = {container_take_section(container, &attrs, "a list of ids"), file,
                             "a list of ids"};
        if (ckd_sub(&unclaimed, unclaimed, ids.rest.length))
            binary_die(file, "the lists of ids", "overlap");
        add_event(events, attr, ids);
    }
}

static void read_attr(struct events *events, struct binary body)
{
    struct binary head = body;
    uint32_t size = (uint32_t)(binary_take_u64(&head) >> 32);
    struct text attr = binary_take(&body, size ? size : PERF_ATTR_SIZE_VER0);

    add_event(events, attr, body);
}

static void read_update(struct events *events, struct binary *body)
{
    enum { UPDATES_NAME = 2 };
    uint64_t kind = binary_take_u64(body);
    struct recorded_event *event = events_find(events, binary_take_u64(body));

    if (kind == UPDATES_NAME && event && !event->name.data)
        event->name = arena_copy(&events->by_id.arena, binary_take_padded(body, body->rest.length));
}

static void read_ids(struct events *events, struct binary *body)
{
    for (uint64_t count = binary_take_u64(body); count; count--) {
        uint64_t index = binary_take_u64(body);
        if (index >= events->list.count)
            binary_die(body->file, "an id", "is of an event that is not listed");
        add_id(events, body, events->list.items[index]);
    }
}

void events_learn(struct events *events, struct record *record)
{
    if (record->type == RECORD_ATTR)
        read_attr(events, record->body);
    else if (record->type == RECORD_EVENT_UPDATE)
        read_update(events, &record->body);
    else if (record->type == RECORD_EVENT_IDS)
        read_ids(events, &record->body);
}

struct recorded_event *events_find(struct events *events, uint64_t id)
{
    struct event_id **known = &events->recent[id % COUNT_OF(events->recent)];

    if (!*known || (*known)->id != id)
        *known = map_find(&events->by_id, MAP_KEY(id));
    return *known ? (*known)->event : nullptr;
}

struct recorded_event *events_require(struct events *events, uint64_t id, const char *file)
{
    struct recorded_event *event =
        events->list.count == 1 ? events->list.items[0] : events_find(events, id);

    if (!event)
        binary_die(file, "a sample", "has an id that no event has");
    return event;
}

struct recorded_event *events_find_by_sample_id(struct events *events, const struct binary *body)
{
    enum { BEFORE_ID = PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_ADDR };

    if (!events->list.count)
        binary_die(body->file, "a sample", "comes before any event");
    /* Layouts may differ, but all events have their id in the same place. */
    struct recorded_event *first = events->list.items[0];
    if (!(first->attr.sample_type & ANY_ID))
        return first;
    size_t offset =
        first->attr.sample_type & PERF_SAMPLE_IDENTIFIER ? 0 : event_size_of(first, BEFORE_ID);
    return events_require(events, binary_peek_u64(body, offset), body->file);
}

/* In a body that is too short, the offset wraps around, and is refused. */
static uint64_t field_from_end(const struct binary *body, size_t size_after)
{
    return binary_peek_u64(body, body->rest.length - size_after - sizeof(uint64_t));
}

/* The other records end in some of a sample's fields. In those that perf made up, all are 0. */
uint64_t events_time_of_other(struct events *events, const struct binary *body)
{
    enum { AFTER_ID = PERF_SAMPLE_STREAM_ID | PERF_SAMPLE_CPU };
    const struct recorded_event *event = events->list.count ? events->list.items[0] : nullptr;

    if (!event || !event->attr.sample_id_all)
        return 0;
    if (event->attr.sample_type & PERF_SAMPLE_IDENTIFIER) {
        const struct recorded_event *own = events_find(events, field_from_end(body, 0));
        event = own ? own : event;
    }
    if (!(event->attr.sample_type & PERF_SAMPLE_TIME))
        return 0;
    return field_from_end(body, event_size_of(event, AFTER_ID | ANY_ID));
}

void events_release(struct events *events)
{
    free(events->list.items);
    map_release(&events->by_id);
}
