#include "common/base/buffer.h"

#include <stdio.h>

#include "common/base/memory.h"
#include "common/base/scan.h"

void buffer_grow(struct buffer *buffer, size_t extra)
{
    buffer->capacity = MAX(buffer->length + extra + 1, 2 * buffer->capacity + 64);
    buffer->data = memory_resize(buffer->data, buffer->capacity + SCAN_PADDING, 1);
}

void buffer_add_repeated(struct buffer *buffer, char byte, size_t count)
{
    memset(buffer_reserve(buffer, count), byte, count);
    buffer->length += count;
}

void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments)
{
    for (size_t room = 128;;) {
        va_list copy;
        va_copy(copy, arguments);
        int length = vsnprintf(buffer_reserve(buffer, room), room, format, copy);
        va_end(copy);
        if (length < 0)
            memory_die();
        if ((size_t)length < room) {
            buffer->length += (size_t)length;
            return;
        }
        room = (size_t)length + 1;
    }
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_format(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;

    buffer->length = 0;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
    return buffer->data;
}

const char *buffer_string(struct buffer *buffer)
{
    *buffer_reserve(buffer, 1) = '\0';
    return buffer->data;
}

void buffer_release(struct buffer *buffer)
{
    free(buffer->data);
    *buffer = (struct buffer){};
}
