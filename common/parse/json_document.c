#include "common/parse/json_document.h"

#include "common/io/diag.h"

enum { WINDOW_SIZE = 128 * 1024, BINARY_SAMPLE = 4096 };

/* Appends one read to the bytes at hand, which move to a new window if theirs is full. */
static void read_once(struct json_document *document)
{
    struct json *json = &document->json;
    struct buffer *window = &document->window;

    if (window->capacity - window->length < WINDOW_SIZE / 8)
        json->next = json_make_room(json, window, json_rest(json), WINDOW_SIZE);

    char *room = window->data + window->length;
    size_t count = source_read(&document->input->source, room,
                               MIN(window->capacity - window->length - 1, WINDOW_SIZE));
    room[count] = '\0';
    window->length += count;
    json->end = room + count;
    json->end_offset += count;
    document->is_exhausted = count == 0;
}

static void read_more(struct json *json, size_t count)
{
    struct json_document *document = (struct json_document *)json;

    if (json->keeps_nothing)
        json->kept_offset = json_offset(json);
    /* The parser keeps `next` at the start of a long number, and asks for twice as many bytes. */
    json_limit_record(json, count / 2);
    while (!json->problem && !document->is_exhausted && json_rest(json).length < count)
        read_once(document);
}

static void open_bytes(struct json_document *document, struct input *input, size_t count)
{
    struct text bytes = input_peek_raw(input, count);

    input_refuse_binary(input->name, 1,
                        (struct text){bytes.data, MIN(bytes.length, BINARY_SAMPLE)});
    *document = (struct json_document){
        .json = {.line = 1, .is_stream = true}, .input = input, .is_exhausted = input->exhausted};
    text_drop_prefix(&bytes, BYTE_ORDER_MARK);
    json_start(&document->json, bytes);
}

void json_document_open(struct json_document *document, struct input *input)
{
    open_bytes(document, input, BINARY_SAMPLE);
    document->json.read_more = read_more;
}

void json_document_open_sample(struct json_document *document, struct input *input, size_t count)
{
    open_bytes(document, input, MAX(count, BINARY_SAMPLE));
}

bool json_document_next(struct json_document *document)
{
    struct json *json = &document->json;

    json_forget(json);
    while (!json_is_at_end(json) && json_take_word(json, BYTE_ORDER_MARK))
        continue;
    return !json_is_at_end(json);
}

void json_document_check(const struct json_document *document)
{
    const struct json *json = &document->json;

    if (!json->problem)
        return;
    input_refuse_binary(document->input->name, json->line, json->after_problem);
    diag_die_at(document->input->name, json->line, "%s, at column %zu", json->problem,
                json->problem_column);
}

void json_document_close(struct json_document *document)
{
    json_release(&document->json);
    buffer_release(&document->window);
}
