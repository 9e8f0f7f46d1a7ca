/* Characters in UTF-8 text, whatever the user's locale. */
#ifndef COMMON_BASE_UTF8_H
#define COMMON_BASE_UTF8_H

#include "common/base/text.h"

enum { UTF8_INVALID = -1 };

/* Takes one character, or one byte that starts none, off `rest`, which must not be empty. */
int32_t utf8_take(struct text *rest);

/* The terminal columns that a character fills, or -1 if it is not printable. */
int utf8_character_width(int32_t character);

/* The terminal columns that printable text fills. */
size_t utf8_width(struct text text);

/* The same, for functions that take any measure of text. */
double utf8_measure(struct text text);

/* The longest start, or end, of printable text that fits in `width` columns. */
struct text utf8_head(struct text text, size_t width);
struct text utf8_tail(struct text text, size_t width);

static inline bool utf8_is_continuation(char byte)
{
    return (byte & 0xc0) == 0x80;
}

#endif
