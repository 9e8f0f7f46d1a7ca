#include "common/base/utf8.h"

#include <locale.h>
#include <wchar.h>

#include "common/base/console.h"

/* Loaded at the first byte above ASCII, so that most runs never pay for it. */
static void load_locale(void)
{
    static bool loaded;
    if (loaded)
        return;
    loaded = true;
    /* Short of memory, the C library falls back to ASCII without a word. */
    if (!setlocale(LC_CTYPE, "C.UTF-8") || mbrtowc(nullptr, "é", 2, &(mbstate_t){}) != 2)
        console_die("cannot load the locale C.UTF-8");
}

int32_t utf8_take(struct text *rest)
{
    int32_t character = (unsigned char)*rest->data;
    size_t length = 1;

    if (character >= 0x80) {
        wchar_t wide;
        load_locale();
        length = mbrtowc(&wide, rest->data, rest->length, &(mbstate_t){});
        bool valid = length <= 4 && wide <= 0x10ffff;
        character = valid ? (int32_t)wide : UTF8_INVALID;
        length = valid ? length : 1;
    }
    *rest = text_after(*rest, length);
    return character;
}

int utf8_character_width(int32_t character)
{
    bool reorders_text = (character >= 0x202a && character <= 0x202e) ||
                         (character >= 0x2066 && character <= 0x2069);
    if (character < 0x80)
        return character >= ' ' && character != 0x7f ? 1 : -1;
    load_locale();
    return reorders_text ? -1 : wcwidth((wchar_t)character);
}

static inline size_t take_width(struct text *rest)
{
    if ((unsigned char)*rest->data < 0x80) {
        *rest = text_after(*rest, 1);
        return 1;
    }
    return (size_t)utf8_character_width(utf8_take(rest));
}

size_t utf8_width(struct text text)
{
    size_t width = 0;
    while (text.length)
        width += take_width(&text);
    return width;
}

double utf8_measure(struct text text)
{
    return (double)utf8_width(text);
}

struct text utf8_head(struct text text, size_t width)
{
    struct text rest = text;
    for (size_t used = 0; rest.length;) {
        const char *character = rest.data;
        used += take_width(&rest);
        if (used > width)
            return text_between(text.data, character);
    }
    return text;
}

struct text utf8_tail(struct text text, size_t width)
{
    size_t start = text.length;
    for (size_t used = 0; start;) {
        size_t previous = start - 1;
        while (previous && utf8_is_continuation(text.data[previous]))
            previous--;
        used += utf8_width((struct text){text.data + previous, start - previous});
        if (used > width)
            break;
        start = previous;
    }
    return text_after(text, start);
}
