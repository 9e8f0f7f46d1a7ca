/* Bytes as pointer and length. A text owns nothing and need not end in NUL. */
#ifndef COMMON_BASE_TEXT_H
#define COMMON_BASE_TEXT_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct text {
    const char *data; /* may be null when length is 0 */
    size_t length;
};

/* For the few functions whose speed depends on what their callers know. */
#define INLINE [[gnu::always_inline]] static inline

#define TEXT(literal) ((struct text){"" literal, sizeof(literal) - 1})

/* The two arguments of "%.*s" in a message, cut short so that a huge line does not flood it. */
#define TEXT_SHOWN(text)                                                                           \
    (int)((text).length < 200 ? (text).length : 200), ((text).length ? (text).data : "")

static inline bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

static inline bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static inline bool is_letter(char byte)
{
    return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
}

static inline bool is_hex_digit(char byte)
{
    return is_digit(byte) || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'f');
}

/* [A-Za-z0-9_] */
static inline bool is_word_byte(char byte)
{
    return is_letter(byte) || is_digit(byte) || byte == '_';
}

static inline char to_lower(char byte)
{
    return (char)(is_letter(byte) ? byte | 0x20 : byte);
}

static inline struct text text_from(const char *string)
{
    return (struct text){string, strlen(string)};
}

static inline struct text text_between(const char *start, const char *end)
{
    return (struct text){start, (size_t)(end - start)};
}

static inline const char *text_end(struct text text)
{
    return text.data + text.length;
}

/* The text without its first `count` bytes, which it must have. */
static inline struct text text_after(struct text text, size_t count)
{
    return (struct text){text.data + count, text.length - count};
}

static inline bool text_starts_with(struct text text, struct text prefix)
{
    return text.length >= prefix.length &&
           (prefix.length == 0 || memcmp(text.data, prefix.data, prefix.length) == 0);
}

static inline bool text_equals(struct text a, struct text b)
{
    return a.length == b.length && text_starts_with(a, b);
}

static inline bool text_ends_with(struct text text, struct text suffix)
{
    return text.length >= suffix.length &&
           text_starts_with(text_after(text, text.length - suffix.length), suffix);
}

static inline bool text_has(struct text text, char byte)
{
    return text.length && memchr(text.data, byte, text.length);
}

/* Removes `prefix` if the text starts with it, and says whether it did. */
static inline bool text_drop_prefix(struct text *text, struct text prefix)
{
    if (!text_starts_with(*text, prefix))
        return false;
    *text = text_after(*text, prefix.length);
    return true;
}

static inline bool text_drop_suffix(struct text *text, struct text suffix)
{
    if (!text_ends_with(*text, suffix))
        return false;
    text->length -= suffix.length;
    return true;
}

/* Takes the longest prefix whose bytes all pass `test` off `rest`, and returns it. */
static inline struct text text_take_while(struct text *rest, bool (*test)(char))
{
    struct text taken = {rest->data, 0};
    while (taken.length < rest->length && test(taken.data[taken.length]))
        taken.length++;
    if (taken.length)
        *rest = text_after(*rest, taken.length);
    return taken;
}

/* The same from the other end. */
static inline struct text text_take_last_while(struct text *rest, bool (*test)(char))
{
    struct text whole = *rest;
    while (rest->length && test(rest->data[rest->length - 1]))
        rest->length--;
    return whole.length ? text_after(whole, rest->length) : whole;
}

/* True if the text is not empty and all its bytes pass `test`. */
static inline bool text_is_all(struct text text, bool (*test)(char))
{
    return text_take_while(&text, test).length && !text.length;
}

static inline struct text text_trim_start(struct text text)
{
    text_take_while(&text, is_blank);
    return text;
}

static inline struct text text_trim_end(struct text text)
{
    text_take_last_while(&text, is_blank);
    return text;
}

static inline struct text text_trim(struct text text)
{
    return text_trim_start(text_trim_end(text));
}

static inline bool is_not_blank(char byte)
{
    return !is_blank(byte);
}

/* Takes the next blank-separated word off `rest`. It is empty when none is left. */
static inline struct text text_take_word(struct text *rest)
{
    text_take_while(rest, is_blank);
    return text_take_while(rest, is_not_blank);
}

static inline struct text text_take_last_word(struct text *rest)
{
    text_take_last_while(rest, is_blank);
    return text_take_last_while(rest, is_not_blank);
}

/*
 * Takes the next field, up to `separator`, off `rest`, and returns false when none is left.
 * "a," has two fields and "" has one; the end is marked by setting rest->data to null.
 */
static inline bool text_take_field(struct text *rest, char separator, struct text *field)
{
    if (!rest->data)
        return false;
    const char *found = memchr(rest->data, separator, rest->length);
    *field = found ? text_between(rest->data, found) : *rest;
    *rest = found ? text_between(found + 1, text_end(*rest)) : (struct text){};
    return true;
}

/* Takes as many words off `rest` as fit `room`, and at least one. It is empty when none is left. */
struct text text_take_line(struct text *rest, double room, double (*width_of)(struct text));

/* Bytewise order, as memcmp gives it; a prefix comes first. */
int text_compare(struct text a, struct text b);

/* Whether the text equals one of `count` strings. */
bool text_is_among(struct text text, const char *const *strings, size_t count);

/* Equality that ignores the case of ASCII letters. */
bool text_equals_any_case(struct text a, struct text b);

/* The number of bytes at the start that both have in common. */
size_t text_common_prefix(struct text a, struct text b);

#endif
