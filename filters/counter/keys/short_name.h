/* A type's name without its path and parameters: gc::Prepare<a::B> is Prepare. */
#ifndef COUNTER_KEYS_SHORT_NAME_H
#define COUNTER_KEYS_SHORT_NAME_H

#include "common/base/buffer.h"
#include "common/base/memory.h"

/* It starts zeroed. */
struct name_shortener {
    struct buffer kept;
    ARRAY(uint32_t) open_brackets;
};

/* Both are padded (scan.h). The result, empty only if `name` is, lasts until the next call. */
struct text short_name(struct name_shortener *shortener, struct text name);

void name_shortener_release(struct name_shortener *shortener);

#endif
