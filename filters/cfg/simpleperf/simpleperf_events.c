#include "filters/cfg/simpleperf/simpleperf_events.h"

enum { FEATURE_META = 129, ID_EXTENT_SIZE = 16, ATTR_FIELDS_SIZE = 48 };
enum { EXCLUDES_USER = 1 << 4, EXCLUDES_KERNEL = 1 << 5 };

struct event_type {
    uint64_t type, config;
};

struct known_id {
    uint64_t id;
    struct profile_event *event;
};

struct meta {
    struct buffer bytes;
    struct map names; /* by event_type */
    bool traces_off_cpu;
};

/* Each line is name,type,config. */
static void read_names(struct meta *meta, struct text lines)
{
    for (struct text line; text_take_field(&lines, '\n', &line);) {
        struct event_type key;
        bool added;
        if (!number_parse_unsigned(text_take_last_while(&line, is_digit), &key.config) ||
            !text_drop_suffix(&line, TEXT(",")) ||
            !number_parse_unsigned(text_take_last_while(&line, is_digit), &key.type) ||
            !text_drop_suffix(&line, TEXT(",")))
            continue;
        struct text *name = map_get(&meta->names, MAP_KEY(key), sizeof *name, &added);
        if (added)
            *name = line;
    }
}

static void read_meta(struct meta *meta, const struct perf_data *data)
{
    struct binary pairs =
        perf_data_view(data, data->features[FEATURE_META], "the meta feature", &meta->bytes);

    while (pairs.rest.length) {
        struct text key = binary_take_string(&pairs), value = binary_take_string(&pairs);
        if (text_equals(key, TEXT("event_type_info")))
            read_names(meta, value);
        else if (text_equals(key, TEXT("trace_offcpu")))
            meta->traces_off_cpu = text_equals(value, TEXT("true"));
    }
}

static void add_name(struct buffer *name, const struct meta *meta, struct event_type key)
{
    static const char *const usual[][6] = {
        {"cpu-cycles", "instructions", "cache-references", "cache-misses", "branch-instructions",
         "branch-misses"},
        {"cpu-clock", "task-clock", "page-faults", "context-switches"},
    };
    const struct text *listed = map_find(&meta->names, MAP_KEY(key));

    if (listed)
        buffer_add(name, *listed);
    else if (key.type < COUNT_OF(usual) && key.config < COUNT_OF(*usual) &&
             usual[key.type][key.config])
        buffer_add_string(name, usual[key.type][key.config]);
    else
        buffer_printf(name, "type%" PRIu64 "-config%" PRIu64, key.type, key.config);
}

static struct profile_event *read_attr(struct simpleperf_events *events, struct binary attr,
                                       const struct meta *meta, struct profile *profile)
{
    struct event_type key = {binary_take_u32(&attr)};
    struct buffer name = {0};

    binary_take_u32(&attr);
    key.config = binary_take_u64(&attr);
    binary_take_u64(&attr);
    uint64_t sample_type = binary_take_u64(&attr);
    binary_take_u64(&attr);
    uint64_t excluded = binary_take_u64(&attr) & (EXCLUDES_USER | EXCLUDES_KERNEL);
    if (!events->attrs.count)
        events->sample_type = sample_type;

    add_name(&name, meta, key);
    bool is_off_cpu =
        meta->traces_off_cpu && text_equals(buffer_text(&name), TEXT("sched:sched_switch"));
    if (excluded == EXCLUDES_USER || excluded == EXCLUDES_KERNEL)
        buffer_add(&name, excluded == EXCLUDES_USER ? TEXT(":k") : TEXT(":u"));
    struct profile_event *event =
        is_off_cpu ? NULL : profile_get_event(profile, buffer_text(&name));
    buffer_release(&name);
    return event;
}

static void add_id(struct simpleperf_events *events, uint64_t id, struct profile_event *event)
{
    struct known_id *known = map_get(&events->by_id, MAP_KEY(id), sizeof *known, NULL);
    *known = (struct known_id){id, event};
}

void simpleperf_events_read(struct simpleperf_events *events, const struct perf_data *data,
                            struct profile *profile)
{
    struct buffer attr_bytes = {0}, id_bytes = {0};
    struct binary attrs = perf_data_view(data, data->attrs, "the list of events", &attr_bytes);
    struct meta meta = {0};
    uint64_t unclaimed = spool_size(&data->bytes);

    if (data->attr_size < ATTR_FIELDS_SIZE + ID_EXTENT_SIZE || !attrs.rest.length)
        binary_die(data->name, attrs.what, "has no room for an event");
    read_meta(&meta, data);
    while (attrs.rest.length) {
        struct binary attr = binary_take_part(&attrs, data->attr_size - ID_EXTENT_SIZE);
        struct profile_event *event = read_attr(events, attr, &meta, profile);
        *ARRAY_PUSH(&events->attrs) = event;

        struct extent place = perf_data_take_extent(data, &attrs, "a list of ids");
        if (__builtin_sub_overflow(unclaimed, place.length, &unclaimed))
            binary_die(data->name, "the lists of ids", "overlap");
        struct binary ids = perf_data_view(data, place, "a list of ids", &id_bytes);
        while (ids.rest.length)
            add_id(events, binary_take_u64(&ids), event);
    }
    buffer_release(&attr_bytes);
    buffer_release(&id_bytes);
    buffer_release(&meta.bytes);
    map_release(&meta.names);
}

void simpleperf_events_add_ids(struct simpleperf_events *events, struct binary *body)
{
    for (uint64_t count = binary_take_u64(body); count; count--) {
        uint64_t index = binary_take_u64(body);
        if (index >= events->attrs.count)
            binary_die(body->file, "an id", "is of an event that is not listed");
        add_id(events, binary_take_u64(body), events->attrs.items[index]);
    }
}

struct profile_event *simpleperf_events_find(struct simpleperf_events *events, uint64_t id)
{
    struct known_id **known = &events->recent[id % COUNT_OF(events->recent)];

    if (events->attrs.count > 1 && (!*known || (*known)->id != id))
        *known = map_find(&events->by_id, MAP_KEY(id));
    return *known ? (*known)->event : events->attrs.items[0];
}

void simpleperf_events_release(struct simpleperf_events *events)
{
    free(events->attrs.items);
    map_release(&events->by_id);
}
