#include "common/parse/json_cursor.h"

#include "common/io/input.h"

enum { LOOKAHEAD = 4096 }; /* bytes after a problem that tell a cut or binary data from a mistake */

static void free_old_bytes(struct json *json)
{
    while (json->old_bytes.count)
        free(json->old_bytes.items[--json->old_bytes.count]);
}

void json_start(struct json *json, struct text line)
{
    json->start = json->next = line.data;
    json->end = text_end(line);
    json->end_offset = line.length;
    json->decoded.length = json->depth = 0;
    json->problem = nullptr;
    json->is_cut = json->is_past_limit = false;
    free_old_bytes(json);
}

static bool is_space(char byte)
{
    return is_blank(byte) || byte == '\n' || byte == '\r';
}

/* Whether the text ends `length` bytes on. An editor may have added a newline after the cut. */
static bool ends_after(struct json *json, size_t length)
{
    if (json->is_past_limit || json_has_bytes(json, length + LOOKAHEAD) || json->problem)
        return false;
    struct text rest = text_after(json_rest(json), length);
    text_take_while(&rest, is_space);
    return json->depth && !rest.length;
}

void json_fail_in_token(struct json *json, size_t good_length, const char *problem)
{
    bool is_cut = ends_after(json, good_length);

    if (!json->problem) {
        json->is_cut = is_cut;
        json->problem = !is_cut           ? problem
                        : json->is_stream ? "the JSON is cut short"
                                          : "the line ends inside the record";
        json->problem_column = json_column(json);
        json->after_problem = (struct text){json->next, MIN(json_rest(json).length, LOOKAHEAD)};
    }
    json->next = json->end;
}

void json_fail(struct json *json, const char *problem)
{
    json_fail_in_token(json, 0, problem);
}

bool json_finish(struct json *json)
{
    if (!json_is_at_end(json))
        json_fail(json, "text follows the record");
    return !json->problem;
}

void json_limit_record(struct json *json, size_t ahead)
{
    if (json_offset(json) + ahead - json->kept_offset > INPUT_LINE_LIMIT && !json->problem) {
        json->is_past_limit = true;
        json_fail(json, "a record in the JSON is longer than the limit of 64 MiB");
    }
}

void json_forget(struct json *json)
{
    json_limit_record(json, 0);
    if (json->problem)
        return;
    json->kept_offset = json_offset(json);
    json->decoded.length = 0;
    free_old_bytes(json);
}

void json_release(struct json *json)
{
    free_old_bytes(json);
    free(json->old_bytes.items);
    buffer_release(&json->decoded);
}

const char *json_make_room(struct json *json, struct buffer *buffer, struct text tail, size_t extra)
{
    if (extra < buffer->capacity - buffer->length)
        return tail.data;
    if (json->keeps_nothing)
        free_old_bytes(json);
    *ARRAY_PUSH(&json->old_bytes) = buffer->data;
    *buffer = (struct buffer){};
    buffer_reserve(buffer, 2 * tail.length + extra);
    buffer_add(buffer, tail);
    return buffer->data;
}

bool json_take_word(struct json *json, struct text word)
{
    if (!json_has_bytes(json, word.length) || !text_starts_with(json_rest(json), word))
        return false;
    json->next += word.length;
    return true;
}

/* CR is white space to JSON, but with no LF at all every message would name line 1. */
static void skip_carriage_return(struct json *json)
{
    if (json->is_stream && json->line == 1 && json_has_bytes(json, 2) && json->next[1] != '\n' &&
        json->next[1] != '\r')
        json_fail(json, INPUT_LONE_CR_PROBLEM);
    json->next += !json->problem;
}

void json_skip_space(struct json *json)
{
    while (json->next < json->end || json_has_bytes(json, 1)) {
        const char *at = json->next;
        if (*at == '\n') {
            json->line++;
            json->line_offset = json_offset(json) + 1;
        } else if (*at == '\r') {
            skip_carriage_return(json);
            continue;
        } else if (!is_blank(*at)) {
            return;
        }
        scan_vector indent = scan_load(at + 1);
        json->next = at + 1 + __builtin_ctz(~scan_bits((indent == ' ') | (indent == '\t')));
    }
}
