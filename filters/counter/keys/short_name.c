#include "filters/counter/keys/short_name.h"

#include "filters/counter/keys/key.h"

static struct text without_brackets(struct name_shortener *shortener, struct text name)
{
    char *start = buffer_reserve(&shortener->kept, name.length), *to = start;

    shortener->open_brackets.count = 0;
    for (struct text rest = name;;) {
        const char *bracket = scan_until_either(rest, '<', '>');
        to = scan_copy(to, text_between(rest.data, bracket));
        if (bracket == text_end(name))
            return text_between(start, to);
        if (*bracket == '<')
            *ARRAY_PUSH(&shortener->open_brackets) = (uint32_t)(to - start);
        if (*bracket == '>' && shortener->open_brackets.count && bracket[-1] != '-')
            to = start + shortener->open_brackets.items[--shortener->open_brackets.count];
        else
            *to++ = *bracket;
        rest = text_between(bracket + 1, text_end(name));
    }
}

static struct text last_part(struct text path)
{
    for (size_t length = path.length; length > 1;) {
        const char *colon = memrchr(path.data + 1, ':', length - 1);
        if (!colon)
            break;
        if (colon[-1] == ':')
            return text_between(colon + 1, text_end(path));
        length = (size_t)(colon - path.data);
    }
    return path;
}

struct text short_name(struct name_shortener *shortener, struct text name)
{
    struct text part = name.length ? last_part(without_brackets(shortener, name)) : name;
    return part.length ? part : name;
}

void name_shortener_release(struct name_shortener *shortener)
{
    buffer_release(&shortener->kept);
    free(shortener->open_brackets.items);
}
