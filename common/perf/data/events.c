#include "common/perf/data/events.h"

#include "common/number/number.h"

enum { SECTION_SIZE = 16, SHORTEST_ATTR = 48 };

struct event_id {
    uint64_t id;
    struct recorded_event *event;
};

struct event_code {
    uint64_t type, config;
};

struct meta {
    struct map names; /* by event_code */
    bool traces_off_cpu;
};

/* Each line is name,type,config. */
static void read_names(struct meta *meta, struct text lines)
{
    for (struct text line; text_take_field(&lines, '\n', &line);) {
        struct event_code code;
        bool added;
        if (!number_parse_unsigned(text_take_last_while(&line, is_digit), &code.config) ||
            !text_drop_suffix(&line, TEXT(",")) ||
            !number_parse_unsigned(text_take_last_while(&line, is_digit), &code.type) ||
            !text_drop_suffix(&line, TEXT(",")))
            continue;
        struct text *name = map_get(&meta->names, MAP_KEY(code), sizeof *name, &added);
        if (added)
            *name = line;
    }
}

static void read_meta(struct meta *meta, struct binary pairs)
{
    while (pairs.rest.length) {
        struct text key = binary_take_string(&pairs), value = binary_take_string(&pairs);
        if (text_equals(key, TEXT("event_type_info")))
            read_names(meta, value);
        else if (text_equals(key, TEXT("trace_offcpu")))
            meta->traces_off_cpu = text_equals(value, TEXT("true"));
    }
}

static void name_event(struct recorded_event *event, const struct meta *meta, struct arena *arena)
{
    static const char *const usual[][6] = {
        {"cpu-cycles", "instructions", "cache-references", "cache-misses", "branch-instructions",
         "branch-misses"},
        {"cpu-clock", "task-clock", "page-faults", "context-switches"},
    };
    struct event_code code = {event->attr.type, event->attr.config};
    const struct text *listed = map_find(&meta->names, MAP_KEY(code));
    struct buffer name = {0};

    if (listed)
        buffer_add(&name, *listed);
    else if (code.type < COUNT_OF(usual) && code.config < COUNT_OF(*usual) &&
             usual[code.type][code.config])
        buffer_add_string(&name, usual[code.type][code.config]);
    else
        buffer_printf(&name, "type%" PRIu64 "-config%" PRIu64, code.type, code.config);
    event->is_off_cpu =
        meta->traces_off_cpu && text_equals(buffer_text(&name), TEXT("sched:sched_switch"));
    if (event->attr.exclude_user != event->attr.exclude_kernel)
        buffer_add(&name, event->attr.exclude_user ? TEXT(":k") : TEXT(":u"));
    event->name = arena_copy(arena, buffer_text(&name));
    buffer_release(&name);
}

static void add_id(struct events *events, uint64_t id, struct recorded_event *event)
{
    struct event_id *known = map_get(&events->by_id, MAP_KEY(id), sizeof *known, NULL);
    *known = (struct event_id){id, event};
}

static struct recorded_event *add_event(struct events *events, struct text attr, struct binary ids)
{
    struct recorded_event *event = arena_new(&events->by_id.arena, sizeof *event);

    memcpy(&event->attr, attr.data, MIN(attr.length, sizeof event->attr));
    while (ids.rest.length)
        add_id(events, binary_take_u64(&ids), event);
    return *ARRAY_PUSH(&events->list) = event;
}

void events_init(struct events *events, const struct container *container)
{
    const char *file = container->name;
    struct binary attrs = {container->attrs, file, "the list of events"};
    struct meta meta = {0};
    uint64_t unclaimed = container->bytes.length;

    *events = (struct events){0};
    if (container->attr_size < SHORTEST_ATTR + SECTION_SIZE || !attrs.rest.length)
        binary_die(file, attrs.what, "has no room for an event");
    read_meta(&meta, (struct binary){container->features[FEATURE_SIMPLEPERF_META], file,
                                     "the meta feature"});
    while (attrs.rest.length) {
        struct text attr = binary_take(&attrs, container->attr_size - SECTION_SIZE);
        struct binary ids = {container_take_section(container, &attrs, "a list of ids"), file,
                             "a list of ids"};
        if (__builtin_sub_overflow(unclaimed, ids.rest.length, &unclaimed))
            binary_die(file, "the lists of ids", "overlap");
        name_event(add_event(events, attr, ids), &meta, &events->by_id.arena);
    }
    map_release(&meta.names);
}

void events_learn(struct events *events, struct record *record)
{
    struct binary *body = &record->body;

    for (uint64_t count = record->type == RECORD_EVENT_IDS ? binary_take_u64(body) : 0; count--;) {
        uint64_t index = binary_take_u64(body);
        if (index >= events->list.count)
            binary_die(body->file, "an id", "is of an event that is not listed");
        add_id(events, binary_take_u64(body), events->list.items[index]);
    }
}

/* Layouts may differ, but all events have their id in the same place. */
struct recorded_event *events_find_of_sample(struct events *events, struct binary body)
{
    enum { BEFORE_ID = PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_ADDR };
    struct recorded_event *first = events->list.items[0];
    uint64_t fields = first->attr.sample_type;

    if (events->list.count == 1 || !(fields & (PERF_SAMPLE_ID | PERF_SAMPLE_IDENTIFIER)))
        return first;
    if (!(fields & PERF_SAMPLE_IDENTIFIER))
        binary_take(&body, sizeof(uint64_t) * __builtin_popcountll(fields & BEFORE_ID));
    uint64_t id = binary_take_u64(&body);
    struct event_id **known = &events->recent[id % COUNT_OF(events->recent)];
    if (!*known || (*known)->id != id)
        *known = map_find(&events->by_id, MAP_KEY(id));
    return *known ? (*known)->event : first;
}

void events_release(struct events *events)
{
    free(events->list.items);
    map_release(&events->by_id);
}
