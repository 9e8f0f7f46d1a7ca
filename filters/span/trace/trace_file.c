#include "filters/span/trace/trace_file.h"

void trace_file_open(struct trace_file *file, struct input *input, struct text argument_key,
                     struct bad_records *bad_records)
{
    struct json *json = &file->document.json;

    *file = (struct trace_file){.bad_records = bad_records, .argument_key = argument_key};
    json_document_open(&file->document, input);
    if (!json_document_next(&file->document))
        return;
    file->is_object = json_peek(json) == '{';
    file->is_in_events = !file->is_object;
    json_open(json, file->is_object ? '{' : '[');
}

/* Steps through the object's members into the array of events. Returns false at its end. */
static bool enter_events(struct trace_file *file)
{
    struct json *json = &file->document.json;

    while (json_advance(json, &file->has_member, '}')) {
        if (text_equals(json_read_key(json), TEXT("traceEvents"))) {
            file->has_event = json_begin_array(json);
            return file->has_found_events = true;
        }
        json_skip_large(json);
    }
    if (!file->has_found_events)
        json_fail(json, "the object has no traceEvents");
    return false;
}

/* A program that streams a bare array need not close it, nor leave out the last comma. */
static bool step_in_bare_array(struct trace_file *file)
{
    struct json *json = &file->document.json;

    return !json_is_at_end(json) && json_next_item(json, &file->has_event) &&
           !json_is_at_end(json) && !json_take(json, ']');
}

static bool step_to_event(struct trace_file *file)
{
    if (!file->is_object)
        return file->is_in_events && step_in_bare_array(file);
    while (!file->is_in_events || !json_next_item(&file->document.json, &file->has_event))
        if (!(file->is_in_events = enter_events(file)))
            return false;
    return true;
}

static void check_ending(struct trace_file *file)
{
    struct json *json = &file->document.json;

    if (json_document_next(&file->document))
        json_fail(json, "text follows the trace; give each trace as a file of its own");
    if (json->is_cut)
        bad_records_reject_at(file->bad_records, file->document.input->name, json->line, true,
                              "%s, at column %zu", json->problem, json->problem_column);
    else
        json_document_check(&file->document);
}

bool trace_file_next(struct trace_file *file, struct trace_event *event)
{
    struct json *json = &file->document.json;

    while (step_to_event(file)) {
        json_peek(json);
        json_forget(json);
        file->event_line = json->line;
        file->event_column = json_column(json);
        const char *problem = trace_event_read(json, file->argument_key, event);
        if (json->problem)
            break;
        if (!problem)
            return true;
        trace_file_reject(file, problem);
    }
    check_ending(file);
    return false;
}

void trace_file_reject(struct trace_file *file, const char *problem)
{
    bad_records_reject_at(file->bad_records, file->document.input->name, file->event_line, false,
                          "%s, at column %" PRIu64, problem, file->event_column);
}

void trace_file_close(struct trace_file *file)
{
    json_document_close(&file->document);
}
