#include "common/perf/data/event_names.h"

#include "common/number/number.h"

enum { USUAL_TYPES = 2, USUAL_CONFIGS = 10 };

typedef const char *const usual_names[USUAL_TYPES][USUAL_CONFIGS];

static usual_names PERF_NAMES = {
    {"cycles", "instructions", "cache-references", "cache-misses", "branches", "branch-misses",
     "bus-cycles", "stalled-cycles-frontend", "stalled-cycles-backend", "ref-cycles"},
    {"cpu-clock", "task-clock", "page-faults", "context-switches", "cpu-migrations", "minor-faults",
     "major-faults", "alignment-faults", "emulation-faults", "dummy"},
};

static usual_names SIMPLEPERF_NAMES = {
    {"cpu-cycles", "instructions", "cache-references", "cache-misses", "branch-instructions",
     "branch-misses"},
    {"cpu-clock", "task-clock", "page-faults", "context-switches"},
};

struct event_code {
    uint64_t type, config;
};

/* What simpleperf's meta feature says of the events. */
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

static void name_by_code(struct recorded_event *event, const struct meta *meta, usual_names usual,
                         struct arena *arena)
{
    struct event_code code = {event->attr.type, event->attr.config};
    const struct text *listed = map_find(&meta->names, MAP_KEY(code));
    /* The high half of a hardware event's config picks the kind of core. */
    uint64_t config = code.type == PERF_TYPE_HARDWARE ? (uint32_t)code.config : code.config;
    struct buffer name = {};

    if (listed)
        buffer_add(&name, *listed);
    else if (code.type < USUAL_TYPES && config < USUAL_CONFIGS && usual[code.type][config])
        buffer_add_string(&name, usual[code.type][config]);
    else
        buffer_printf(&name, "type%" PRIu64 "-config%" PRIu64, code.type, code.config);
    event->is_off_cpu =
        meta->traces_off_cpu && text_equals(buffer_text(&name), TEXT("sched:sched_switch"));
    if (event->attr.exclude_user != event->attr.exclude_kernel)
        buffer_add(&name, event->attr.exclude_user ? TEXT(":k") : TEXT(":u"));
    event->name = arena_copy(arena, buffer_text(&name));
    buffer_release(&name);
}

/* Each entry of perf's feature has an attr, a name and the ids that pair it with its event. */
static void name_as_described(struct events *events, struct binary entries)
{
    uint32_t count = binary_take_u32(&entries), attr_size = binary_take_u32(&entries);

    for (uint32_t i = 0; i < count; i++) {
        binary_take(&entries, attr_size);
        uint32_t id_count = binary_take_u32(&entries);
        struct text name = binary_take_padded(&entries, binary_take_u32(&entries));
        struct text ids = binary_take_array(&entries, id_count, sizeof(uint64_t));
        struct recorded_event *event =
            id_count ? events_find(events, binary_u64_at(ids, 0)) : nullptr;
        if (!event && i < events->list.count)
            event = events->list.items[i];
        if (event && !event->name.data && name.length)
            event->name = arena_copy(&events->by_id.arena, name);
    }
}

void event_names_fill(struct events *events, const struct container *container)
{
    struct meta meta = {};

    if (container_has(container, FEATURE_EVENT_NAMES))
        name_as_described(events, (struct binary){container->features[FEATURE_EVENT_NAMES],
                                                  container->name, "the list of event names"});
    read_meta(&meta, (struct binary){container->features[FEATURE_SIMPLEPERF_META], container->name,
                                     "the meta feature"});
    for (; events->named_count < events->list.count; events->named_count++) {
        struct recorded_event *event = events->list.items[events->named_count];
        if (!event->name.data)
            name_by_code(event, &meta,
                         container_is_simpleperf(container) ? SIMPLEPERF_NAMES : PERF_NAMES,
                         &events->by_id.arena);
    }
    map_release(&meta.names);
}
