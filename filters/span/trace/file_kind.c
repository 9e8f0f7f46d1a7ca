#include "filters/span/trace/file_kind.h"

#include "common/io/diag.h"
#include "common/parse/json_document.h"

enum { FIRST_SAMPLE = 16 * 1024, SAMPLE_GROWTH = 8 };

enum telling_key { TRACE_EVENTS, WALL_TIME, RESOURCE_SPANS, LEVEL, FIELDS };

static const struct json_key TELLING_KEYS[] = {
    JSON_KEY("traceEvents"), JSON_KEY("executon_time"), JSON_KEY("resourceSpans"),
    JSON_KEY("level"),       JSON_KEY("fields"),        {},
};

static bool has_key(const struct json_object *object, enum telling_key key)
{
    return object->seen >> key & 1;
}

/* A line of a log may start with a bracket too, as in "[INFO]". */
static enum file_kind kind_of_array(struct json *json)
{
    bool started = json_begin_array(json);

    if (json_next_item(json, &started) && json_peek(json) != '{') {
        json_skip_large(json);
        json_next_item(json, &started);
    }
    return json->problem && !json->is_cut && !json->is_past_limit ? FILE_UNKNOWN : FILE_TRACE;
}

static enum file_kind kind_of_object(struct json *json, const char *file)
{
    struct json_object object = json_begin_object(json, TELLING_KEYS);
    uint64_t first_line = json->line;
    json_skip_space(json);
    bool has_lone_brace = json->line > first_line;

    for (int key; (key = json_next_member(json, &object)) != JSON_END; json_skip_large(json)) {
        if (key == TRACE_EVENTS)
            return FILE_TRACE;
        if (key == RESOURCE_SPANS)
            diag_die("%s: OpenTelemetry's spans (OTLP) cannot be read; export a Chrome trace",
                     file);
    }
    if (has_key(&object, WALL_TIME))
        return FILE_INSTRUMENTER;
    if (has_key(&object, LEVEL) && has_key(&object, FIELDS))
        diag_die("%s: the JSON log of tracing-subscriber cannot be read; record a trace with the "
                 "crate tracing-chrome",
                 file);
    /* An object of many lines is not instrumenter's, so the trace reader may say what it lacks. */
    return has_lone_brace || (json->line > first_line && !json->problem) ? FILE_TRACE
                                                                         : FILE_UNKNOWN;
}

/* Leaves the sample open, with any problem that was found in it. */
static enum file_kind examine(struct json_document *sample, struct input *input)
{
    struct json *json = &sample->json;

    for (size_t size = FIRST_SAMPLE;; size *= SAMPLE_GROWTH) {
        json_document_open_sample(sample, input, size);
        enum file_kind kind = !json_document_next(sample) && !json->problem ? FILE_EMPTY
                              : json_peek(json) == '[' ? kind_of_array(json)
                                                       : kind_of_object(json, input->name);
        if (input->exhausted || (kind != FILE_EMPTY && !json->is_cut))
            return kind;
        /* Only a trace may have a first object that is longer than any line. */
        if (size >= INPUT_LINE_LIMIT)
            return FILE_TRACE;
        json_document_close(sample);
    }
}

enum file_kind file_kind_of(struct input *input)
{
    struct json_document sample;
    enum file_kind kind = examine(&sample, input);

    json_document_close(&sample);
    return kind;
}

void file_kind_refuse(struct input *input)
{
    struct json_document sample;

    /* What is wrong with the text as such, as an endless line, is the better explanation. */
    input_peek(input);
    examine(&sample, input);
    if (sample.json.depth)
        json_document_check(&sample);
    diag_die_at(input->name, 1,
                "not a trace, which is a JSON array of events or an object with traceEvents");
}
