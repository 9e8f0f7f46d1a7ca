/*
 * Growing bytes. A buffer starts zeroed, is emptied by setting `length` to 0, and is padded for
 * the vector loads of scan.h. Adding to it invalidates pointers into it.
 */
#ifndef COMMON_BASE_BUFFER_H
#define COMMON_BASE_BUFFER_H

#include <stdarg.h>

#include "common/base/text.h"

struct buffer {
    char *data;
    size_t length, capacity;
};

void buffer_grow(struct buffer *buffer, size_t extra);

/* Returns room for `extra` bytes at the end. The caller adds what it wrote there to `length`. */
static inline char *buffer_reserve(struct buffer *buffer, size_t extra)
{
    if (extra >= buffer->capacity - buffer->length)
        buffer_grow(buffer, extra);
    return buffer->data + buffer->length;
}

static inline void buffer_add_bytes(struct buffer *buffer, const void *bytes, size_t count)
{
    char *room = buffer_reserve(buffer, count);
    if (count)
        memcpy(room, bytes, count);
    buffer->length += count;
}

static inline void buffer_add(struct buffer *buffer, struct text text)
{
    buffer_add_bytes(buffer, text.data, text.length);
}

static inline void buffer_add_string(struct buffer *buffer, const char *string)
{
    buffer_add(buffer, text_from(string));
}

static inline void buffer_add_byte(struct buffer *buffer, char byte)
{
    *buffer_reserve(buffer, 1) = byte;
    buffer->length++;
}

/* Replaces the contents with `text`, which must lie elsewhere. */
static inline void buffer_set(struct buffer *buffer, struct text text)
{
    buffer->length = 0;
    buffer_add(buffer, text);
}

static inline struct text buffer_text(const struct buffer *buffer)
{
    return (struct text){buffer->data ? buffer->data : "", buffer->length};
}

void buffer_add_repeated(struct buffer *buffer, char byte, size_t count);

[[gnu::format(printf, 2, 3)]] void buffer_printf(struct buffer *buffer, const char *format, ...);
[[gnu::format(printf, 2, 0)]] void buffer_vprintf(struct buffer *buffer, const char *format,
                                                  va_list arguments);

/* Replaces the contents, which no argument may point into, and returns them as a string. */
[[gnu::format(printf, 2, 3)]] const char *buffer_format(struct buffer *buffer, const char *format,
                                                        ...);

/* The contents, followed by a NUL that `length` does not count. */
const char *buffer_string(struct buffer *buffer);

/* Frees the bytes and leaves the buffer ready for use. */
void buffer_release(struct buffer *buffer);

#endif
