#include "filters/span/instrumenter/span_record.h"

#define BIT(index) (1U << (index))

/* All keys, even unused ones, in the order that the crate writes them, which is read fastest. */
enum span_key {
    THREAD_ID,
    START_TIME,
    END_TIME,
    WALL_TIME,
    CPU_TIME,
    ENTERS,
    COUNTERS,
    PARAMETERS,
    META,
    MAX_OWN_MEMORY,
    MAX_OWN_ITEMS,
    CURRENT_MEMORY,
    CURRENT_ITEMS,
    MAX_MEMORY,
    SPAN_KEY_COUNT
};

static const struct json_key SPAN_KEYS[] = {
    JSON_KEY("thread_id"),         JSON_KEY("start_time"),    JSON_KEY("end_time"),
    JSON_KEY("executon_time"),     JSON_KEY("user_time"),     JSON_KEY("enter_count"),
    JSON_KEY("counters"),          JSON_KEY("parameters"),    JSON_KEY("meta"),
    JSON_KEY("max_own_memory"),    JSON_KEY("max_own_items"), JSON_KEY("current_tot_memory"),
    JSON_KEY("current_tot_items"), JSON_KEY("max_memory"),    {},
};

enum { UNUSED_KEYS = BIT(THREAD_ID) | BIT(START_TIME) | BIT(END_TIME) | BIT(MAX_OWN_ITEMS) };
enum { USED_KEYS = (BIT(SPAN_KEY_COUNT) - 1) ^ UNUSED_KEYS };

static const struct json_key META_KEYS[] = {JSON_KEY("name"),        JSON_KEY("target"),
                                            JSON_KEY("module_path"), JSON_KEY("file"),
                                            JSON_KEY("line"),        {}};
enum { META_LINE = META_TEXT_COUNT };

static const struct json_key DURATION_KEYS[] = {JSON_KEY("secs"), JSON_KEY("nanos"), {}};
enum { SECONDS, NANOSECONDS };

static void fail_for_key(struct span_record *span, const struct json_key *keys, uint32_t missing,
                         uint32_t repeated)
{
    struct text name = json_key_name(&keys[__builtin_ctz(missing ? missing : repeated)]);

    if (span->json.problem)
        return;
    buffer_format(&span->message, "the key '%.*s' %s", TEXT_SHOWN(name),
                  missing ? "is missing" : "comes twice");
    json_fail(&span->json, buffer_string(&span->message));
}

static inline void check_keys(struct span_record *span, const struct json_object *object,
                              uint32_t required, uint32_t unique)
{
    if ((required & ~object->seen) | (unique & object->repeated))
        fail_for_key(span, object->keys, required & ~object->seen, unique & object->repeated);
}

/* Steps to the next item of an array that must have two, or out of it. */
static inline void step_in_pair(struct json *json, bool *started, bool expects_item)
{
    if (json_next_item(json, started) != expects_item)
        json_fail(json, "expected an array of two items");
}

struct duration {
    struct json *json;
    uint64_t parts[2];
};

INLINE void read_duration_part(void *self, int key)
{
    struct duration *duration = self;

    if (key == JSON_OTHER_KEY)
        json_skip(duration->json);
    else
        duration->parts[key] = json_read_unsigned(duration->json);
}

static uint128 read_duration(struct span_record *span)
{
    struct json *json = &span->json;
    struct duration duration = {json};

    if (json_peek(json) == '[') {
        bool started = json_begin_array(json);
        for (int part = SECONDS; part <= NANOSECONDS; part++) {
            step_in_pair(json, &started, true);
            read_duration_part(&duration, part);
        }
        step_in_pair(json, &started, false);
    } else {
        struct json_object object =
            json_read_object(json, DURATION_KEYS, read_duration_part, &duration);
        check_keys(span, &object, BIT(SECONDS) | BIT(NANOSECONDS), ~0U);
    }
    return (uint128)duration.parts[SECONDS] * SECOND_NS + duration.parts[NANOSECONDS];
}

INLINE void skip_member(void *json, int)
{
    json_skip_integer(json);
}

static void read_counters(struct span_record *span)
{
    struct json *json = &span->json;

    span->counters.count = 0;
    for (bool started = json_begin_array(json); json_next_item(json, &started);)
        *ARRAY_PUSH(&span->counters) = json_read_unsigned(json);
}

static void read_parameters(struct span_record *span)
{
    struct json *json = &span->json;

    span->parameters.count = 0;
    for (bool started = json_begin_array(json); json_next_item(json, &started);) {
        struct span_parameter *parameter = ARRAY_PUSH(&span->parameters);
        bool in_pair = json_begin_array(json);
        step_in_pair(json, &in_pair, true);
        parameter->name = json_read_string(json);
        step_in_pair(json, &in_pair, true);
        parameter->value = json_read_wide(json);
        step_in_pair(json, &in_pair, false);
    }
}

INLINE void read_meta_member(void *self, int key)
{
    struct span_record *span = self;
    struct json *json = &span->json;

    if (key == JSON_OTHER_KEY || (key > META_TARGET && json_peek(json) == 'n')) {
        json_skip(json);
    } else if (key == META_LINE) {
        span->meta.has_line = true;
        span->meta.line = json_read_unsigned(json);
    } else {
        span->meta.texts[key] = json_read_string(json);
    }
}

static void read_meta(struct span_record *span)
{
    struct json *json = &span->json;
    const char *start = json->next;

    if (span->skims) {
        const char *closer = memchr(start, '}', (size_t)(json->end - start));
        json->next = closer ? closer + 1 : json->end;
    } else {
        span->meta = (struct meta){};
        struct json_object object = json_read_object(json, META_KEYS, read_meta_member, span);
        check_keys(span, &object, BIT(META_NAME) | BIT(META_TARGET), ~0U);
    }
    span->meta_spelling = text_between(start, json->next);
}

INLINE void read_member(void *self, int key)
{
    struct span_record *span = self;
    struct json *json = &span->json;

    switch (key) {
    case START_TIME:
    case END_TIME:
        if (json_peek(json) == '{')
            json_read_object(json, DURATION_KEYS, skip_member, json);
        else
            json_skip(json);
        break;
    case WALL_TIME:
    case CPU_TIME:
        *(key == WALL_TIME ? &span->wall_ns : &span->cpu_ns) = read_duration(span);
        break;
    case ENTERS:
        span->enters = json_read_unsigned(json);
        break;
    case COUNTERS:
        read_counters(span);
        break;
    case PARAMETERS:
        read_parameters(span);
        break;
    case META:
        read_meta(span);
        break;
    case MAX_OWN_MEMORY:
        span->memory.max_own = json_read_unsigned(json);
        break;
    case CURRENT_MEMORY:
        span->memory.current = json_read_unsigned(json);
        break;
    case CURRENT_ITEMS:
        span->memory.current_items = json_read_unsigned(json);
        break;
    case MAX_MEMORY:
        span->memory.max = json_read_unsigned(json);
        break;
    default:
        json_skip_integer(json);
    }
}

static bool read_line(struct span_record *span, struct text line, bool skims)
{
    span->skims = skims;
    json_start(&span->json, line);
    struct json_object object = json_read_object(&span->json, SPAN_KEYS, read_member, span);
    check_keys(span, &object, USED_KEYS, USED_KEYS);
    return json_finish(&span->json);
}

bool span_record_parse(struct span_record *span, struct text line)
{
    return read_line(span, line, false);
}

bool span_record_skim(struct span_record *span, struct text line)
{
    return read_line(span, line, true);
}

void span_record_release(struct span_record *span)
{
    free(span->counters.items);
    free(span->parameters.items);
    json_release(&span->json);
    buffer_release(&span->message);
}
