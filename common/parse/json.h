/*
 * A pull parser for JSON: the caller asks for what it expects, value by value. It reads one line,
 * or a stream of any size that json_document.h feeds to it.
 *
 * The first problem sticks: every later call fails at once and yields zero or empty text, so check
 * json.problem only at the end of a record. Text lasts until json_start or json_forget.
 */
#ifndef COMMON_PARSE_JSON_H
#define COMMON_PARSE_JSON_H

#include "common/number/number.h"
#include "common/parse/json_cursor.h"

enum { JSON_DEPTH_LIMIT = 64, JSON_MOST_KEYS = 32, JSON_END = -1, JSON_OTHER_KEY = -2 };

/* A key that the caller knows, of up to 29 bytes. A table of them ends in {}. */
struct json_key {
    char spelling[2 * SCAN_WIDTH]; /* with its quotes and colon */
    unsigned length;
};

#define JSON_KEY(name) {"\"" name "\":", sizeof(name) + 2}

/* An object that is being read. */
struct json_object {
    const struct json_key *keys;
    const struct json_key *expected;
    uint32_t seen, repeated; /* bit i is for keys[i] */
    struct text other_key;
    bool started;
};

static inline struct text json_key_name(const struct json_key *key)
{
    return (struct text){key->spelling + 1, key->length - 3};
}

/* Whether the minus that comes next starts a number, and not a word such as -Infinity. */
bool json_minus_starts_number(struct json *json);

static inline bool json_number_is_next(struct json *json)
{
    char first = json_peek(json);
    return is_digit(first) || (first == '-' && json_minus_starts_number(json));
}

static inline void json_open(struct json *json, char bracket)
{
    if (!json_take(json, bracket)) {
        json_fail(json, bracket == '{' ? "expected an object" : "expected an array");
    } else if (++json->depth > JSON_DEPTH_LIMIT) {
        json->is_past_limit = true;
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

/* Reads the next key, and returns its index, JSON_OTHER_KEY or JSON_END. The value comes next. */
int json_next_member(struct json *json, struct json_object *object);

/*
 * Reads an object by calling `read_value` for each member, as json_next_member gives them. With a
 * constant table, the members that come first, in its order and with no blanks, cost no look-up.
 */
INLINE struct json_object json_read_object(struct json *json, const struct json_key *keys,
                                           void (*read_value)(void *self, int key), void *self)
{
    struct json_object object = json_begin_object(json, keys);
    int count = 0;

#pragma GCC unroll 32
    for (; count < JSON_MOST_KEYS; count++) {
        const struct json_key *key = &keys[count];
        size_t comma = count > 0;
        if (!key->length || (comma && *json->next != ',') ||
            memcmp(json->next + comma, key->spelling, key->length) != 0)
            break;
        json->next += comma + key->length;
        read_value(self, count);
    }
    object.started = count > 0;
    object.expected += count;
    object.seen = (uint32_t)((UINT64_C(1) << count) - 1);
    if (*json->next == '}') {
        json_advance(json, &object.started, '}');
        return object;
    }
    for (int key; (key = json_next_member(json, &object)) != JSON_END;)
        read_value(self, key);
    return object;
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

/* Finds a quote, a backslash or a control byte. The byte at `end` is one, which ends the search. */
static inline const char *json_find_string_stop(const char *at)
{
    for (;; at += SCAN_WIDTH) {
        scan_vector bytes = scan_load(at);
        unsigned bits = scan_bits((bytes == '"') | (bytes == '\\') | ((bytes & ~0x1f) == 0));
        if (bits)
            return at + __builtin_ctz(bits);
    }
}

/* After its opening quote, reads a string that has escapes or goes on past the bytes at hand. */
struct text json_decode_string(struct json *json);

/* A string, with its escapes decoded. It is padded. */
INLINE struct text json_read_string(struct json *json)
{
    if (!json_take(json, '"')) {
        json_fail(json, "expected a string");
        return (struct text){json->end, 0};
    }
    const char *start = json->next, *stop = json_find_string_stop(start);
    if (*stop != '"')
        return json_decode_string(json);
    json->next = stop + 1;
    return text_between(start, stop);
}

static inline void json_take_colon(struct json *json)
{
    if (!json_take(json, ':'))
        json_fail(json, "expected ':'");
}

static inline int json_find_key(const struct json_key *keys, struct text name)
{
    for (int index = 0; keys[index].length; index++)
        if (text_equals(json_key_name(&keys[index]), name))
            return index;
    return JSON_OTHER_KEY;
}

/* A key and its colon, for a caller that steps through an object with json_advance. */
INLINE struct text json_read_key(struct json *json)
{
    struct text key = json_read_string(json);

    json_take_colon(json);
    return key;
}

/*
 * The same for a constant table of a few keys that come in any order. Returns the key's index, or
 * JSON_OTHER_KEY. Comparing is quicker than a search for the quote, which the value must wait for.
 */
INLINE int json_read_known_key(struct json *json, const struct json_key *keys)
{
    json_peek(json);
#pragma GCC unroll 32
    for (int index = 0; index < JSON_MOST_KEYS; index++) {
        if (!keys[index].length)
            break;
        if (memcmp(json->next, keys[index].spelling, keys[index].length - 1) == 0) {
            json->next += keys[index].length - 1;
            json_take_colon(json);
            return index;
        }
    }
    return json_find_key(keys, json_read_key(json));
}

/* Integers, with no fraction or exponent. */
int128 json_read_wide(struct json *json);
uint64_t json_read_long_unsigned(struct json *json);

/* Whether `count` digits, as number_count_digits gives them, are a whole and valid number. */
static inline bool json_is_short_integer(const char *digits, size_t count)
{
    return count % SCAN_WIDTH && (*digits != '0' || count == 1) && digits[count] != '.' &&
           (digits[count] | 0x20) != 'e' && digits[count];
}

struct text json_read_long_number(struct json *json);

/* Any number, as it is written. */
INLINE struct text json_read_number(struct json *json)
{
    struct text digits = {json->next, number_count_digits(json->next)};

    if (!json_is_short_integer(digits.data, digits.length))
        return json_read_long_number(json);
    json->next += digits.length;
    return digits;
}

INLINE uint64_t json_read_unsigned(struct json *json)
{
    uint64_t value;
    size_t count = number_read_sixteen(json->next, &value);

    if (!json_is_short_integer(json->next, count))
        return json_read_long_unsigned(json);
    json->next += count;
    return value;
}

/* Takes a null if that comes next, and says whether it did. */
bool json_take_null(struct json *json);

/* The same for a bare NaN, Infinity or inf, which many writers of documents allow. */
bool json_take_non_finite(struct json *json);

/* Checks and passes over any value. In a stream, that includes those words. */
void json_skip(struct json *json);

/* json_forget, and then json_skip for a value that may be larger than any record. */
void json_skip_large(struct json *json);

/* json_skip, but quicker for a small integer. */
static inline void json_skip_integer(struct json *json)
{
    size_t count = number_count_digits(json->next);

    if (json_is_short_integer(json->next, count))
        json->next += count;
    else
        json_skip(json);
}

#endif
