/*
 * A pull parser for one line of JSON. The caller asks for what it expects, value by value.
 *
 * The first problem sticks: every later call fails at once and yields zero or empty text, so check
 * json.problem only at the end. Text lasts as long as the line, and until the next json_start.
 */
#ifndef COMMON_JSON_H
#define COMMON_JSON_H

#include "common/buffer.h"
#include "common/number.h"
#include "common/scan.h"

enum { JSON_DEPTH_LIMIT = 64, JSON_END = -1, JSON_OTHER_KEY = -2 };

/* It starts zeroed, and serves one line after another. */
struct json {
    const char *start, *next, *end;
    const char *problem; /* or NULL */
    size_t problem_column;
    bool too_deep; /* the problem is the limit, which --skip-bad does not cover */
    unsigned depth;
    struct buffer decoded;
};

/* A key that the caller knows, of up to 29 bytes. Tables of them end in {0}, after at most 32. */
struct json_key {
    char spelling[2 * SCAN_WIDTH]; /* with its quotes and colon */
    unsigned length;
};

#define JSON_KEY(name)                                                                             \
    {                                                                                              \
        "\"" name "\":", sizeof(name) + 2                                                          \
    }

/* An object that is being read. */
struct json_object {
    const struct json_key *keys;
    const struct json_key *expected;
    uint32_t seen, repeated; /* bit i is for keys[i] */
    struct text other_key;
    bool started;
};

/* `line` is padded (scan.h) and followed by its LF, as input_next_line gives it. */
void json_start(struct json *json, struct text line);

/* Requires the end of the line. Returns whether all was well. */
bool json_finish(struct json *json);

/* Records a problem of the caller's own, in words that outlive the line. */
__attribute__((cold)) void json_fail(struct json *json, const char *problem);

void json_release(struct json *json);

static inline struct text json_key_name(const struct json_key *key)
{
    return (struct text){key->spelling + 1, key->length - 3};
}

/* The first byte of what comes next, which tells a value's type. */
static inline char json_peek(struct json *json)
{
    while ((unsigned char)*json->next <= ' ' && (is_blank(*json->next) || *json->next == '\r'))
        json->next++;
    return *json->next;
}

static inline bool json_take(struct json *json, char byte)
{
    if (*json->next != byte && json_peek(json) != byte)
        return false;
    json->next++;
    return true;
}

static inline void json_open(struct json *json, char bracket)
{
    if (!json_take(json, bracket)) {
        json_fail(json, bracket == '{' ? "expected an object" : "expected an array");
    } else if (++json->depth > JSON_DEPTH_LIMIT) {
        json->too_deep = true;
        json_fail(json, "JSON is nested deeper than the limit of 64");
    }
}

/* Steps to the next member or item, or out of their brackets. */
static inline bool json_advance(struct json *json, bool *started, char closer)
{
    if (*started && json_take(json, ','))
        return true;
    if (json_take(json, closer)) {
        json->depth--;
        return false;
    }
    if (*started)
        json_fail(json, closer == '}' ? "expected ',' or '}'" : "expected ',' or ']'");
    *started = true;
    return !json->problem;
}

static inline struct json_object json_begin_object(struct json *json, const struct json_key *keys)
{
    json_open(json, '{');
    return (struct json_object){.keys = keys, .expected = keys};
}

/* For json_next_member: reads any key and its colon, and finds it in the table or gives NULL. */
const struct json_key *json_read_key(struct json *json, const struct json_key *keys,
                                     struct text *name);

/*
 * Reads the next key, and returns its index, JSON_OTHER_KEY or JSON_END. The caller then reads or
 * skips the value. A key that follows the one before it in the table costs one comparison.
 */
__attribute__((always_inline)) static inline int json_next_member(struct json *json,
                                                                  struct json_object *object)
{
    if (!json_advance(json, &object->started, '}'))
        return JSON_END;
    json_peek(json);

    const struct json_key *key = object->expected;
    uint32_t same = scan_bits(scan_load(json->next) == scan_load(key->spelling)) |
                    scan_bits(scan_load(json->next + 16) == scan_load(key->spelling + 16)) << 16;
    if (key->length && ~same << (32 - key->length) == 0)
        json->next += key->length;
    else if (!(key = json_read_key(json, object->keys, &object->other_key)))
        return JSON_OTHER_KEY;

    int index = (int)(key - object->keys);
    object->expected = key + 1;
    object->repeated |= object->seen & 1U << index;
    object->seen |= 1U << index;
    return index;
}

/* for (bool started = json_begin_array(json); json_next_item(json, &started);) reads an array. */
static inline bool json_begin_array(struct json *json)
{
    json_open(json, '[');
    return false;
}

static inline bool json_next_item(struct json *json, bool *started)
{
    return json_advance(json, started, ']');
}

/* A string, with its escapes decoded. It is padded. */
struct text json_read_string(struct json *json);

/* Any number, as it is written. */
struct text json_read_number(struct json *json);

/* Integers, with no fraction or exponent. */
int128 json_read_wide(struct json *json);
uint64_t json_read_long_unsigned(struct json *json);

__attribute__((always_inline)) static inline uint64_t json_read_unsigned(struct json *json)
{
    uint64_t value;
    char first = json_peek(json);
    size_t count = number_read_sixteen(json->next, &value);
    char after = json->next[count];

    if ((count % 16 == 0) | ((first == '0') & (count > 1)) | (after == '.') |
        ((after | 0x20) == 'e'))
        return json_read_long_unsigned(json);
    json->next += count;
    return value;
}

/* Takes a null if that comes next, and says whether it did. */
bool json_take_null(struct json *json);

/* Checks and passes over any value. */
void json_skip(struct json *json);

#endif
