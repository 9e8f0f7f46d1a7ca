#include "common/io/diag.h"
#include "filters/counter/perf_stat/perf_row.h"

/* In the order in which perf writes them. */
enum key {
    INTERVAL,
    CPU,
    THREAD,
    NODE,
    SOCKET,
    DIE,
    CORE,
    CACHE,
    CLUSTER,
    VALUE,
    UNIT,
    EVENT,
    VARIANCE,
    RUN_TIME,
    PERCENT
};

static const struct json_key KEYS[] = {
    JSON_KEY("interval"), JSON_KEY("cpu"),           JSON_KEY("thread"),       JSON_KEY("node"),
    JSON_KEY("socket"),   JSON_KEY("die"),           JSON_KEY("core"),         JSON_KEY("cache"),
    JSON_KEY("cluster"),  JSON_KEY("counter-value"), JSON_KEY("unit"),         JSON_KEY("event"),
    JSON_KEY("variance"), JSON_KEY("event-runtime"), JSON_KEY("pcnt-running"), {.length = 0},
};

// NOLINTNEXTLINE(readability-redundant-casting): gcc warns if two enums are compared.
static_assert((int)CPU == (int)SCOPE_CPU && (int)CLUSTER == (int)SCOPE_CLUSTER,
              "a scope's key is its kind");

struct members {
    struct text time, value, percent, unknown_key;
    bool has_wrong_type;
};

/* Releases of perf differ in which numbers they quote. */
static struct text read_scalar(struct json *json, struct members *members)
{
    char first = json_peek(json);

    if (first == '"')
        return json_read_string(json);
    if (is_digit(first) || first == '-')
        return json_read_number(json);
    members->has_wrong_type = true;
    json_skip(json);
    return (struct text){json->start, 0};
}

static void read_member(struct json *json, int key, struct members *members, struct perf_row *row)
{
    struct text text = read_scalar(json, members);

    if (key == INTERVAL) {
        members->time = text;
    } else if (key <= CLUSTER) {
        members->has_wrong_type |= row->scope_kind != SCOPE_NONE;
        row->scope_kind = (unsigned)key;
        row->scope = text;
    } else if (key == VALUE) {
        members->value = text;
    } else if (key == UNIT) {
        row->unit = text;
    } else if (key == EVENT) {
        row->event = text;
    } else if (key == PERCENT) {
        members->percent = text;
    }
}

static struct json_object read_members(struct json *json, struct members *members,
                                       struct perf_row *row)
{
    struct json_object object = json_begin_object(json, KEYS);

    for (int key; (key = json_next_member(json, &object)) != JSON_END;) {
        if (key != JSON_OTHER_KEY) {
            read_member(json, key, members, row);
            continue;
        }
        if (json_peek(json) == '"' && !text_starts_with(object.other_key, TEXT("metric")))
            members->unknown_key = object.other_key;
        json_skip(json);
    }
    return object;
}

static enum perf_verdict refuse_invalid(struct perf_json *parser, struct perf_row *row)
{
    const struct json *json = &parser->json;
    const char *place = json->start + json->problem_column - 1;

    if (json->problem_column > 2 && is_digit(place[-2]) && place[-1] == ',' && is_digit(*place))
        return perf_row_fail(row, PERF_REFUSED, PERF_COMMA_PROBLEM);
    return perf_row_fail(
        row, PERF_REFUSED,
        buffer_format(&parser->problem,
                      "invalid JSON at column %zu: %s; perf does not escape a quote in a thread's "
                      "name, so use -x, for -j",
                      json->problem_column, json->problem));
}

static bool parse_numbers(const struct members *members, struct perf_row *row)
{
    scaled all = (scaled)100 * DECIMAL_ONE, percent = all;

    row->has_time = members->time.length;
    if ((row->has_time && !value_parse(members->time, &row->time)) ||
        (members->percent.length && !value_parse(members->percent, &percent)))
        return false;
    row->is_estimate = percent < all;
    return members->value.data && value_parse(members->value, &row->value);
}

/* Only an escape can bring a NUL in, and no label may hold one. */
static bool has_nul(const struct json *json)
{
    return text_has(buffer_text(&json->decoded), '\0');
}

enum perf_verdict perf_json_parse(struct perf_json *parser, struct text line, struct perf_row *row)
{
    struct json *json = &parser->json;
    struct members members = {};

    *row = (struct perf_row){.scope = {line.data, 0}, .unit = {line.data, 0}};
    json_start(json, line);
    if (json_peek(json) != '{')
        return perf_row_fail(row, PERF_MALFORMED, "not a row of perf stat -j; " PERF_STRAY_CURE);
    struct json_object object = read_members(json, &members, row);
    if (!json_finish(json) && scan_find(text_after(line, 1), TEXT("{\"")))
        return perf_row_fail(row, PERF_MALFORMED, PERF_FUSED_PROBLEM);
    if (json->problem)
        return refuse_invalid(parser, row);
    if (object.seen & 1U << VARIANCE)
        return perf_row_fail(row, PERF_REFUSED, PERF_REPEAT_PROBLEM);
    if (members.unknown_key.data)
        return perf_row_fail(
            row, PERF_REFUSED,
            buffer_format(&parser->problem,
                          "the key '%.*s' may be a scope that is not known here; run perf stat "
                          "without the option that adds it",
                          TEXT_SHOWN(members.unknown_key)));
    if (!members.value.data && !row->event.data)
        return PERF_METRIC_ONLY;
    if (!parse_numbers(&members, row))
        return members.value.data && text_has(members.value, ',')
                   ? perf_row_fail(row, PERF_REFUSED, PERF_COMMA_PROBLEM)
                   : perf_row_fail(row, PERF_MALFORMED,
                                   "counter-value, interval or pcnt-running is not a number");
    if (!row->event.length || object.repeated || members.has_wrong_type || has_nul(json))
        return perf_row_fail(row, PERF_MALFORMED,
                             "a row needs one event, and at most one unit and scope, all as text");
    if (row->scope_kind == SCOPE_CPU && text_is_all(row->scope, is_digit)) {
        buffer_set(&parser->scope, TEXT("CPU"));
        buffer_add(&parser->scope, row->scope);
        row->scope = buffer_text(&parser->scope);
    }
    return PERF_COUNTER;
}

void perf_json_release(struct perf_json *parser)
{
    json_release(&parser->json);
    buffer_release(&parser->scope);
    buffer_release(&parser->problem);
}
