#include "filters/span/trace/trace_event.h"

#include "common/number/decimal.h"

enum { PLACES = 3 }; /* of a microsecond, that make a nanosecond */

#define TIME_ZERO (UINT64_C(1) << 63)

enum key { PHASE, TS, PID, TID, NAME, DUR, CATEGORY, ARGUMENTS, ID, SCOPED_ID };

static const struct json_key KEYS[] = {
    JSON_KEY("ph"),
    JSON_KEY("ts"),
    JSON_KEY("pid"),
    JSON_KEY("tid"),
    JSON_KEY("name"),
    JSON_KEY("dur"),
    JSON_KEY("cat"),
    JSON_KEY("args"),
    JSON_KEY("id"),
    JSON_KEY("id2"),
    {},
};

/* Members whose meaning depends on the phase. They are kept, as `ph` may be the last key. */
struct members {
    char phase;
    struct text ts, dur;       /* `data` is null if absent, and `length` is 0 if not a number */
    struct text name_argument; /* args.name */
    bool has_count, has_average;
};

static struct text read_boolean(struct json *json)
{
    char first = json_peek(json);

    json_skip(json);
    return first == 't' ? TEXT("true") : first == 'f' ? TEXT("false") : TEXT("");
}

INLINE struct text read_text(struct json *json)
{
    if (json_peek(json) == '"')
        return json_read_string(json);
    return json_number_is_next(json) ? json_read_number(json) : read_boolean(json);
}

INLINE struct text read_time(struct json *json)
{
    if (json_number_is_next(json))
        return json_read_number(json);
    json_skip(json);
    return TEXT("");
}

INLINE char read_phase(struct json *json)
{
    struct text phase = read_text(json);
    return (char)(phase.length == 1 ? *phase.data : '\0');
}

/* Opens an object, or else skips the value. */
INLINE bool open_object(struct json *json)
{
    if (json_peek(json) != '{') {
        json_skip(json);
        return false;
    }
    json_open(json, '{');
    return true;
}

INLINE void read_arguments(struct json *json, struct text wanted, struct trace_event *event,
                           struct members *members)
{
    if (!open_object(json))
        return;
    for (bool started = false; json_advance(json, &started, '}');) {
        struct text key = json_read_key(json), value = read_text(json);

        if (wanted.data && text_equals(key, wanted))
            event->argument = value;
        if (text_equals(key, TEXT("name")))
            members->name_argument = value;
        members->has_count |= text_equals(key, TEXT("count"));
        members->has_average |= text_equals(key, TEXT("avg ms"));
    }
}

static void read_scoped_id(struct json *json, struct trace_event *event)
{
    if (!open_object(json))
        return;
    for (bool started = false; json_advance(json, &started, '}');) {
        event->id_scope = json_read_key(json);
        event->id = read_text(json);
    }
}

INLINE void read_member(struct json *json, struct text argument_key, struct trace_event *event,
                        struct members *members)
{
    switch (json_read_known_key(json, KEYS)) {
    case PHASE:
        members->phase = read_phase(json);
        break;
    case TS:
        members->ts = read_time(json);
        break;
    case PID:
        event->pid = read_text(json);
        break;
    case TID:
        event->tid = read_text(json);
        break;
    case NAME:
        event->name = read_text(json);
        break;
    case DUR:
        members->dur = read_time(json);
        break;
    case CATEGORY:
        event->category = read_text(json);
        break;
    case ARGUMENTS:
        read_arguments(json, argument_key, event, members);
        break;
    case ID:
        event->id = read_text(json);
        break;
    case SCOPED_ID:
        read_scoped_id(json, event);
        break;
    default:
        json_skip_integer(json);
    }
}

static enum event_kind kind_of(const struct trace_event *event, const struct members *members)
{
    switch (members->phase) {
    case 'X':
        /* clang ends a trace with totals, which repeat its other events. */
        return members->has_count && members->has_average &&
                       text_starts_with(event->name, TEXT("Total "))
                   ? EVENT_IGNORED
                   : EVENT_COMPLETE;
    case 'B':
        return EVENT_BEGIN;
    case 'E':
        return EVENT_END;
    case 'b':
        return text_equals(event->category, TEXT("Source")) ? EVENT_HEADER_BEGIN
                                                            : EVENT_ASYNC_BEGIN;
    case 'e':
        return text_equals(event->category, TEXT("Source")) ? EVENT_HEADER_END : EVENT_ASYNC_END;
    case 'M':
        if (!members->name_argument.data)
            return EVENT_IGNORED;
        return text_equals(event->name, TEXT("thread_name"))    ? EVENT_THREAD_NAME
               : text_equals(event->name, TEXT("process_name")) ? EVENT_PROCESS_NAME
                                                                : EVENT_IGNORED;
    default:
        return EVENT_IGNORED;
    }
}

/* A number that is too large for a decimal yields one that is too large for a time. */
INLINE int128 to_nanoseconds(struct text microseconds)
{
    struct decimal value;
    uint64_t whole, fraction;
    size_t point = decimal_read_digits(microseconds, &whole);

    /* Nearly every time is a whole number of nanoseconds as it is written. */
    if (point == microseconds.length)
        return (int128)whole * POWERS_OF_TEN[PLACES];
    size_t places = number_read_eight(microseconds.data + point + 1, &fraction);
    if (microseconds.data[point] == '.' && places <= PLACES &&
        point + 1 + places == microseconds.length)
        return (int128)whole * POWERS_OF_TEN[PLACES] +
               (int128)fraction * POWERS_OF_TEN[PLACES - places];
    if (!decimal_parse(microseconds, &value))
        return *microseconds.data == '-' ? -(int128)UINT64_MAX : UINT64_MAX;
    return decimal_scale(value, PLACES);
}

static const char *read_times(struct json *json, const struct members *members,
                              struct trace_event *event)
{
    event->has_end = event->kind == EVENT_COMPLETE && members->dur.data;
    if (!members->ts.length)
        return members->ts.data ? "the event's ts is not a number" : "the event has no ts";
    if (event->has_end && !members->dur.length)
        return "the event's dur is not a number";

    int128 time = to_nanoseconds(members->ts);
    int128 length = event->has_end ? to_nanoseconds(members->dur) : 0;
    if (length < 0)
        return "the event's dur is negative";
    if (time < -INT64_MAX || length > INT64_MAX || time + length > INT64_MAX) {
        json->is_past_limit = true;
        json_fail(json, "a time is past the limit of 2^63 ns; ts and dur must be microseconds");
    }
    event->time = (trace_time)time + TIME_ZERO;
    event->end = event->time + (uint64_t)length;
    return nullptr;
}

const char *trace_event_read(struct json *json, struct text argument_key, struct trace_event *event)
{
    struct members members = {};

    /* Zeroing the whole event compiles to a string instruction, which is slow to start. */
    event->name = event->pid = event->tid = event->category = (struct text){};
    event->id = event->id_scope = event->argument = (struct text){};
    if (!open_object(json))
        return "an event is not an object";
    for (bool started = false; json_advance(json, &started, '}');)
        read_member(json, argument_key, event, &members);
    event->kind = kind_of(event, &members);
    if (event->kind == EVENT_THREAD_NAME || event->kind == EVENT_PROCESS_NAME)
        event->name = members.name_argument;
    else if (event->kind != EVENT_IGNORED && !json->problem)
        return read_times(json, &members, event);
    return nullptr;
}
