#include "common/parse/json.h"

void json_start(struct json *json, struct text line)
{
    *json = (struct json){
        .start = line.data, .next = line.data, .end = text_end(line), .decoded = json->decoded};
    json->decoded.length = 0;
}

void json_fail(struct json *json, const char *problem)
{
    if (!json->problem) {
        json->problem = json->next == json->end && !json->too_deep && json->depth
                            ? "the line ends inside the record"
                            : problem;
        json->problem_column = (size_t)(json->next - json->start) + 1;
    }
    json->next = json->end;
}

bool json_finish(struct json *json)
{
    if (json_peek(json) != '\n')
        json_fail(json, "text follows the record");
    return !json->problem;
}

void json_release(struct json *json)
{
    buffer_release(&json->decoded);
}

static struct text rest_of(const struct json *json)
{
    return text_between(json->next, json->end);
}

static bool take_word(struct json *json, struct text word)
{
    if (!text_starts_with(rest_of(json), word))
        return false;
    json->next += word.length;
    return true;
}

/* The line's LF is such a byte too, so this needs no bound. */
static inline const char *find_string_stop(const char *at)
{
    for (;; at += SCAN_WIDTH) {
        scan_vector bytes = scan_load(at);
        unsigned bits = scan_bits((bytes == '"') | (bytes == '\\') | ((bytes & ~0x1f) == 0));
        if (bits)
            return at + __builtin_ctz(bits);
    }
}

static uint32_t read_code_unit(struct json *json)
{
    uint64_t unit;
    if (rest_of(json).length < 4 || !number_parse_hex((struct text){json->next, 4}, &unit)) {
        json_fail(json, "\\u needs four hex digits");
        return 0;
    }
    json->next += 4;
    return (uint32_t)unit;
}

/* A lone surrogate is encoded like any other code, so that different names stay different. */
static uint32_t read_code(struct json *json)
{
    uint32_t high = read_code_unit(json);
    const char *after_high = json->next;

    if (high >> 10 != 0xd800 >> 10 || !take_word(json, TEXT("\\u")))
        return high;
    uint32_t low = read_code_unit(json);
    if (low >> 10 == 0xdc00 >> 10)
        return 0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff));
    if (!json->problem)
        json->next = after_high;
    return high;
}

static void add_utf8(struct buffer *out, uint32_t code)
{
    static const unsigned char leads[] = {0, 0xc0, 0xe0, 0xf0};
    int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);

    buffer_add_byte(out, (char)(leads[following] | code >> 6 * following));
    while (following--)
        buffer_add_byte(out, (char)(0x80 | (code >> 6 * following & 0x3f)));
}

static void decode_escape(struct json *json)
{
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = memchr(letters, *json->next, sizeof letters - 1);

    if (letter) {
        buffer_add_byte(&json->decoded, meanings[letter - letters]);
        json->next++;
    } else if (take_word(json, TEXT("u"))) {
        add_utf8(&json->decoded, read_code(json));
    } else {
        json_fail(json, "unknown escape in a string");
    }
}

/* Decoding only shortens, so with room made for the whole line no earlier string moves. */
__attribute__((noinline)) static struct text read_escaped_string(struct json *json)
{
    struct buffer *decoded = &json->decoded;
    const char *start = buffer_reserve(decoded, decoded->length ? 0 : rest_of(json).length + 8);

    while (!json->problem) {
        const char *stop = find_string_stop(json->next);
        buffer_add(decoded, text_between(json->next, stop));
        json->next = stop;
        if (take_word(json, TEXT("\"")))
            return text_between(start, decoded->data + decoded->length);
        if (take_word(json, TEXT("\\")))
            decode_escape(json);
        else
            json_fail(json, "a string is not closed, or holds a control character");
    }
    return rest_of(json);
}

static inline struct text read_string(struct json *json)
{
    if (!json_take(json, '"')) {
        json_fail(json, "expected a string");
        return rest_of(json);
    }
    const char *start = json->next, *stop = find_string_stop(start);
    if (*stop != '"')
        return read_escaped_string(json);
    json->next = stop + 1;
    return text_between(start, stop);
}

struct text json_read_string(struct json *json)
{
    return read_string(json);
}

static inline struct text read_key_name(struct json *json)
{
    struct text name = read_string(json);
    if (!json_take(json, ':'))
        json_fail(json, "expected ':'");
    return name;
}

static const struct json_key *read_key(struct json *json, struct json_object *object)
{
    const struct json_key *key = object->expected;

    json_peek(json);
    if (key->length && take_word(json, (struct text){key->spelling, key->length}))
        return key;
    object->other_key = read_key_name(json);
    for (key = object->keys; key->length; key++)
        if (text_equals(json_key_name(key), object->other_key))
            return key;
    return NULL;
}

int json_next_member(struct json *json, struct json_object *object)
{
    if (!json_advance(json, &object->started, '}'))
        return JSON_END;
    const struct json_key *key = read_key(json, object);
    if (!key)
        return JSON_OTHER_KEY;

    int index = (int)(key - object->keys);
    object->expected = key + 1;
    object->repeated |= object->seen & 1U << index;
    object->seen |= 1U << index;
    return index;
}

static inline const char *skip_digits(const char *at)
{
    for (;; at += SCAN_WIDTH) {
        unsigned count = number_count_digits(at);
        if (count < SCAN_WIDTH)
            return at + count;
    }
}

struct text json_read_number(struct json *json)
{
    json_peek(json);
    const char *start = json->next, *at = start + (*start == '-');
    bool valid = is_digit(*at) && (*at != '0' || !is_digit(at[1]));

    at = skip_digits(at);
    if (*at == '.') {
        valid &= is_digit(at[1]);
        at = skip_digits(at + 1);
    }
    if ((*at | 0x20) == 'e') {
        at += 1 + (at[1] == '+' || at[1] == '-');
        valid &= is_digit(*at);
        at = skip_digits(at);
    }
    if (!valid) {
        json_fail(json, "expected a number");
        return rest_of(json);
    }
    json->next = at;
    return text_between(start, at);
}

int128 json_read_wide(struct json *json)
{
    int128 value;
    if (json_is_short_integer(json->next, number_count_digits(json->next)))
        return json_read_unsigned(json);
    if (number_parse_wide(json_read_number(json), &value))
        return value;
    json_fail(json, "expected an integer of at most 128 bits");
    return 0;
}

uint64_t json_read_long_unsigned(struct json *json)
{
    uint64_t value;
    if (number_parse_unsigned(json_read_number(json), &value))
        return value;
    json_fail(json, "expected an integer from 0 to 2^64-1");
    return 0;
}

bool json_take_null(struct json *json)
{
    return json_peek(json) == 'n' && take_word(json, TEXT("null"));
}

void json_skip(struct json *json)
{
    char first = json_peek(json);

    if (first == '{') {
        json_open(json, '{');
        for (bool started = false; json_advance(json, &started, '}'); json_skip_integer(json))
            read_key_name(json);
    } else if (first == '[') {
        for (bool started = json_begin_array(json); json_next_item(json, &started);)
            json_skip_integer(json);
    } else if (first == '"') {
        read_string(json);
    } else if (is_digit(first) || first == '-') {
        json_read_number(json);
    } else if (!take_word(json, TEXT("true")) && !take_word(json, TEXT("false")) &&
               !json_take_null(json)) {
        json_fail(json, "expected a value");
    }
}
