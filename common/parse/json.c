#include "common/parse/json.h"

static uint32_t read_code_unit(struct json *json)
{
    uint64_t unit;
    if (!json_has_bytes(json, 4) || !number_parse_hex((struct text){json->next, 4}, &unit)) {
        struct text rest = json_rest(json);
        json_fail_in_token(json, text_take_while(&rest, is_hex_digit).length,
                           "\\u needs four hex digits");
        return 0;
    }
    json->next += 4;
    return (uint32_t)unit;
}

/* A lone surrogate is encoded like any other code, so that different names stay different. */
static uint32_t read_code(struct json *json)
{
    uint32_t high = read_code_unit(json);
    uint64_t low;

    if (high >> 10 != 0xd800 >> 10 || !json_has_bytes(json, 6) ||
        !text_starts_with(json_rest(json), TEXT("\\u")) ||
        !number_parse_hex((struct text){json->next + 2, 4}, &low) || low >> 10 != 0xdc00 >> 10)
        return high;
    json->next += 6;
    return 0x10000 + ((high & 0x3ff) << 10 | (uint32_t)(low & 0x3ff));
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
    const char *letter =
        json_has_bytes(json, 1) ? memchr(letters, *json->next, sizeof letters - 1) : nullptr;

    if (letter) {
        buffer_add_byte(&json->decoded, meanings[letter - letters]);
        json->next++;
    } else if (json_take_word(json, TEXT("u"))) {
        add_utf8(&json->decoded, read_code(json));
    } else {
        json_fail(json, "unknown escape in a string");
    }
}

struct text json_decode_string(struct json *json)
{
    enum { LONGEST_CHARACTER = 4 };
    struct buffer *decoded = &json->decoded;
    struct text string = text_after(buffer_text(decoded), decoded->length);

    while (!json->problem) {
        if (json->keeps_nothing) {
            decoded->length = 0;
            string = buffer_text(decoded);
        }
        /*
         * A decoded string is never longer than its source, so one reservation covers the bytes at
         * hand.
         */
        string.data =
            json_make_room(json, decoded, string, json_rest(json).length + LONGEST_CHARACTER);
        const char *stop = json_find_string_stop(json->next);
        buffer_add(decoded, text_between(json->next, stop));
        json->next = stop + (*stop == '"' || *stop == '\\');
        if (*stop == '"')
            return text_between(string.data, decoded->data + decoded->length);
        if (*stop == '\\')
            decode_escape(json);
        else if (stop != json->end || !json_has_bytes(json, 1))
            json_fail(json, "a string is not closed, or holds a control character");
        string = text_between(string.data, decoded->data + decoded->length);
    }
    return json_rest(json);
}

static int read_key(struct json *json, struct json_object *object)
{
    const struct json_key *key = object->expected;

    json_peek(json);
    if (key->length &&
        text_starts_with(json_rest(json), (struct text){key->spelling, key->length})) {
        json->next += key->length;
        return (int)(key - object->keys);
    }
    object->other_key = json_read_key(json);
    return json_find_key(object->keys, object->other_key);
}

int json_next_member(struct json *json, struct json_object *object)
{
    if (!json_advance(json, &object->started, '}'))
        return JSON_END;
    int index = read_key(json, object);
    if (index == JSON_OTHER_KEY)
        return index;
    object->expected = &object->keys[index + 1];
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

/* Returns the end of what looks like a number, and says whether it is one. */
static inline const char *scan_number(const char *start, bool *is_valid)
{
    const char *at = start + (*start == '-');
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
    *is_valid = valid;
    return at;
}

struct text json_read_long_number(struct json *json)
{
    struct text number;
    bool is_valid;

    json_peek(json);
    /* A number that reaches the end of the bytes at hand may go on. */
    for (size_t at_hand = 0;; json_has_bytes(json, 2 * at_hand + 1)) {
        number = text_between(json->next, scan_number(json->next, &is_valid));
        if (text_end(number) != json->end || number.length == at_hand)
            break;
        at_hand = number.length;
    }
    if (!is_valid || json->problem) {
        json_fail_in_token(json, number.length, "expected a number");
        return json_rest(json);
    }
    json->next = text_end(number);
    return number;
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
    return json_peek(json) == 'n' && json_take_word(json, TEXT("null"));
}

/* JSON's own words, and then those that programs write for numbers which are not finite. */
static const char *const WORDS[] = {"true",      "false", "null", "NaN", "Infinity",
                                    "-Infinity", "nan",   "-nan", "inf", "-inf"};
enum { FIRST_NON_FINITE = 3 };

/* Takes one of WORDS, from `first` up to `limit`. */
static bool take_one_of(struct json *json, size_t first, size_t limit)
{
    for (size_t i = first; i < limit; i++)
        if (*json->next == *WORDS[i] && json_take_word(json, text_from(WORDS[i])))
            return true;
    return false;
}

bool json_minus_starts_number(struct json *json)
{
    return !json_has_bytes(json, 2) || !is_letter(json->next[1]);
}

bool json_take_non_finite(struct json *json)
{
    return !json_number_is_next(json) && take_one_of(json, FIRST_NON_FINITE, COUNT_OF(WORDS));
}

static void skip_word(struct json *json)
{
    size_t word_count = json->is_stream ? COUNT_OF(WORDS) : FIRST_NON_FINITE, good_length = 0;

    if (take_one_of(json, 0, word_count))
        return;
    for (size_t i = 0; i < word_count; i++)
        good_length = MAX(good_length, text_common_prefix(json_rest(json), text_from(WORDS[i])));
    json_fail_in_token(json, good_length, "expected a value");
}

void json_skip(struct json *json)
{
    char first = json_peek(json);

    if (first == '{') {
        json_open(json, '{');
        for (bool started = false; json_advance(json, &started, '}'); json_skip_integer(json))
            json_read_key(json);
    } else if (first == '[') {
        for (bool started = json_begin_array(json); json_next_item(json, &started);)
            json_skip_integer(json);
    } else if (first == '"') {
        json_read_string(json);
    } else if (json_number_is_next(json)) {
        json_read_number(json);
    } else {
        skip_word(json);
    }
}

void json_skip_large(struct json *json)
{
    json_forget(json);
    json->keeps_nothing = true;
    json_skip(json);
    json->keeps_nothing = false;
    json->kept_offset = json_offset(json);
}
