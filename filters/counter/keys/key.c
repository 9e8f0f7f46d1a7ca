#include "filters/counter/keys/key.h"

#include "common/base/memory.h"

/* These have the last columns, and their tag is one byte: the index. */
static const char *const SHORT_TAGS[] = {"unit", "counter", "name"};

/* Any other tag is this byte, and then the name and its NUL with all bits flipped. */
enum { LONG_TAG = COUNT_OF(SHORT_TAGS), LONG_TAG_END = 0xff };

void key_add_tag(struct buffer *out, struct text name)
{
    size_t first = 0;

    while (first < LONG_TAG && !text_equals(name, text_from(SHORT_TAGS[first])))
        first++;
    buffer_add_byte(out, (char)first);
    if (first < LONG_TAG)
        return;
    for (size_t i = 0; i < name.length; i++)
        buffer_add_byte(out, (char)~name.data[i]);
    buffer_add_byte(out, (char)LONG_TAG_END);
}

static void add_name(struct buffer *out, struct text tag)
{
    size_t first = (unsigned char)*tag.data;

    if (first < LONG_TAG)
        buffer_add_string(out, SHORT_TAGS[first]);
    for (size_t i = 1; i + 1 < tag.length; i++)
        buffer_add_byte(out, (char)~tag.data[i]);
}

struct text key_take(struct text *rest, struct text tag)
{
    if (!rest->length || *rest->data != *tag.data ||
        (tag.length > 1 && !text_starts_with(*rest, tag)))
        return TEXT("");
    const char *start = rest->data + tag.length, *end = scan_for(start, '\0');
    *rest = text_between(end + 1, text_end(*rest));
    return text_between(start, end);
}

struct text key_take_next(struct text *rest, struct text *tag)
{
    const char *start = rest->data;

    *tag =
        text_between(start, 1 + (*start == LONG_TAG ? scan_for(start, (char)LONG_TAG_END) : start));
    return key_take(rest, *tag);
}

/* What is left of a key after the labels whose columns come before that of `tag`. */
static struct text from_column(struct text key, struct text tag)
{
    for (struct text rest = key, next; rest.length; key = rest) {
        key_take_next(&rest, &next);
        if (key_compare_tags(next, tag) >= 0)
            break;
    }
    return key;
}

struct text key_value(struct text key, struct text tag)
{
    struct text rest = from_column(key, tag);
    return key_take(&rest, tag);
}

void key_replace(struct buffer *out, struct text key, struct text tag, struct text value)
{
    struct text rest = from_column(key, tag);

    buffer_set(out, text_between(key.data, rest.data));
    if (value.length)
        key_add(out, tag, value);
    key_take(&rest, tag);
    buffer_add(out, rest);
}

const char *key_describe(struct buffer *out, struct text key)
{
    out->length = 0;
    while (key.length) {
        struct text tag, value = key_take_next(&key, &tag);
        add_name(out, tag);
        buffer_printf(out, "=%.*s%s", TEXT_SHOWN(value), key.length ? " " : "");
    }
    return buffer_string(out);
}
