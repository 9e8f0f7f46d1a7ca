#include "common/base/text.h"

static size_t shorter_length(struct text a, struct text b)
{
    return a.length < b.length ? a.length : b.length;
}

int text_compare(struct text a, struct text b)
{
    size_t shared = shorter_length(a, b);
    int order = shared ? memcmp(a.data, b.data, shared) : 0;
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

bool text_is_among(struct text text, const char *const *strings, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (text_equals(text, text_from(strings[i])))
            return true;
    return false;
}

bool text_equals_any_case(struct text a, struct text b)
{
    if (a.length != b.length)
        return false;
    for (size_t i = 0; i < a.length; i++)
        if (to_lower(a.data[i]) != to_lower(b.data[i]))
            return false;
    return true;
}

size_t text_common_prefix(struct text a, struct text b)
{
    size_t limit = shorter_length(a, b), count = 0;
    while (count + 8 <= limit && memcmp(a.data + count, b.data + count, 8) == 0)
        count += 8;
    while (count < limit && a.data[count] == b.data[count])
        count++;
    return count;
}

struct text text_take_line(struct text *rest, double room, double (*width_of)(struct text))
{
    struct text line = text_take_word(rest);

    room -= width_of(line);
    for (struct text next = *rest; text_take_word(&next).length; *rest = next) {
        room -= width_of(text_between(rest->data, next.data));
        if (room < 0)
            break;
        line = text_between(line.data, next.data);
    }
    *rest = text_trim_start(*rest);
    return line;
}
