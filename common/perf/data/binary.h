/* Little-endian fields of a perf.data. A field that is not all there ends the run. */
#ifndef COMMON_PERF_DATA_BINARY_H
#define COMMON_PERF_DATA_BINARY_H

#include <endian.h>
#include <stdckdint.h>

#include "common/base/text.h"
#include "common/io/diag.h"

struct binary {
    struct text rest;
    const char *file;
    const char *what; /* names the bytes in a message, as in "a record" */
};

[[noreturn]] static inline void binary_die(const char *file, const char *what, const char *fault)
{
    diag_die("%s: the perf.data is cut or damaged: %s %s", file, what, fault);
}

[[noreturn]] static inline void binary_die_short(const struct binary *binary)
{
    binary_die(binary->file, binary->what, "is too short for its fields");
}

static inline struct text binary_take(struct binary *binary, uint64_t size)
{
    if (size > binary->rest.length)
        binary_die_short(binary);
    struct text taken = {binary->rest.data, size};
    binary->rest = text_after(binary->rest, size);
    return taken;
}

/* The next `size` bytes, to be read on their own. */
static inline struct binary binary_take_part(struct binary *binary, uint64_t size)
{
    return (struct binary){binary_take(binary, size), binary->file, binary->what};
}

static inline uint64_t binary_take_u64(struct binary *binary)
{
    uint64_t value;
    memcpy(&value, binary_take(binary, sizeof value).data, sizeof value);
    return le64toh(value);
}

static inline uint32_t binary_take_u32(struct binary *binary)
{
    uint32_t value;
    memcpy(&value, binary_take(binary, sizeof value).data, sizeof value);
    return le32toh(value);
}

/* Takes `count` items of `size` bytes each. */
static inline struct text binary_take_array(struct binary *binary, uint64_t count, size_t size)
{
    uint64_t total;
    return binary_take(binary, ckd_mul(&total, count, size) ? UINT64_MAX : total);
}

/* An item of an array of u64, which need not be aligned. */
static inline uint64_t binary_u64_at(struct text array, size_t index)
{
    uint64_t value;
    memcpy(&value, array.data + index * sizeof value, sizeof value);
    return le64toh(value);
}

/* The field at an offset in the rest, which stays as it is. */
static inline uint64_t binary_peek_u64(const struct binary *binary, size_t offset)
{
    if (offset > binary->rest.length || binary->rest.length - offset < sizeof(uint64_t))
        binary_die_short(binary);
    return binary_u64_at(text_after(binary->rest, offset), 0);
}

/* Takes a field that only some layouts have. It is 0 in the others. */
static inline uint64_t binary_take_u64_if(struct binary *binary, bool is_present)
{
    return is_present ? binary_take_u64(binary) : 0;
}

/* Takes `size` bytes, and returns those before the first NUL. */
static inline struct text binary_take_padded(struct binary *binary, uint64_t size)
{
    struct text padded = binary_take(binary, size);
    return (struct text){padded.data, strnlen(padded.data, padded.length)};
}

/* Takes a string and its NUL, and returns the string. */
static inline struct text binary_take_string(struct binary *binary)
{
    struct text string = binary_take(binary, strnlen(binary->rest.data, binary->rest.length) + 1);
    string.length--;
    return string;
}

#endif
