/* The JSON parser's place in its input, the strings that it has returned, and its first problem. */
#ifndef COMMON_PARSE_JSON_CURSOR_H
#define COMMON_PARSE_JSON_CURSOR_H

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "common/base/scan.h"

/* A zeroed parser is ready for json_start, and serves one line after another. */
struct json {
    const char *start;                /* of the line, when the parser reads a line */
    const char *next, *end;           /* the unread bytes at hand, which an LF or a NUL follows */
    uint64_t line;                    /* the number of the line that `next` is on, in a stream */
    uint64_t line_offset, end_offset; /* where in the stream that line starts, and `end` is */
    unsigned depth;

    const char *problem; /* or null */
    size_t problem_column;
    struct text after_problem; /* some bytes from that column on */
    bool is_cut;               /* the problem is that the text ends too soon */
    bool is_past_limit;        /* the problem is a limit, which --skip-bad does not cover */

    /* Brings `count` bytes from `next` on to hand, or all that are left. Null for a line. */
    void (*read_more)(struct json *json, size_t count);
    bool is_stream;
    bool keeps_nothing;      /* no text is in use, so a buffer that is outgrown can be freed */
    uint64_t kept_offset;    /* where json_forget was last called */
    struct buffer decoded;   /* the strings that had escapes, or did not arrive in one piece */
    ARRAY(char *) old_bytes; /* outgrown buffers that text may still point into */
};

/* `line` is padded (scan.h) and followed by its LF, as input_next_line gives it. */
void json_start(struct json *json, struct text line);

/* Requires the end of the line. Returns whether all was well. */
bool json_finish(struct json *json);

/* Records a problem of the caller's own, in words that outlive the line. */
[[gnu::cold]] void json_fail(struct json *json, const char *problem);

/* The same at a token that may only be cut short, as its first `good_length` bytes are right. */
[[gnu::cold]] void json_fail_in_token(struct json *json, size_t good_length, const char *problem);

void json_release(struct json *json);

static inline struct text json_rest(const struct json *json)
{
    return text_between(json->next, json->end);
}

/* Whether `count` bytes are at hand, after reading more if need be. */
static inline bool json_has_bytes(struct json *json, size_t count)
{
    if (json_rest(json).length < count && json->read_more && !json->problem)
        json->read_more(json, count);
    return json_rest(json).length >= count;
}

/* The position of `next` in the line or stream, in bytes. */
static inline uint64_t json_offset(const struct json *json)
{
    return json->end_offset - (uint64_t)(json->end - json->next);
}

/* The same in its line, from 1. */
static inline uint64_t json_column(const struct json *json)
{
    return json_offset(json) - json->line_offset + 1;
}

/*
 * Makes room for `extra` bytes in one of the parser's buffers, without moving text that is in use.
 * If that takes a new buffer, only `tail`, which is copied, is in it. Returns where `tail` now is.
 */
const char *json_make_room(struct json *json, struct buffer *buffer, struct text tail,
                           size_t extra);

/* Fails if the record since json_forget, with `ahead` more bytes, is over the limit of a line. */
void json_limit_record(struct json *json, size_t ahead);

/* Ends a record of a stream: all text that has been handed out is given up. */
void json_forget(struct json *json);

/* Passes over white space. */
void json_skip_space(struct json *json);

/* The first byte of what comes next, which tells a value's type. */
static inline char json_peek(struct json *json)
{
    if ((unsigned char)*json->next > ' ')
        return *json->next;
    if (*json->next == ' ' && (unsigned char)json->next[1] > ' ')
        return *++json->next;
    json_skip_space(json);
    return *json->next;
}

static inline bool json_is_at_end(struct json *json)
{
    json_peek(json);
    return json->next == json->end;
}

/* Takes `word` if its very bytes come next, and says whether it did. */
bool json_take_word(struct json *json, struct text word);

static inline bool json_take(struct json *json, char byte)
{
    if (*json->next != byte && json_peek(json) != byte)
        return false;
    json->next++;
    return true;
}

#endif
