/*
 * A key is a set of labels as bytes. Equal sets give equal keys, whatever input they came from,
 * and the bytewise order of keys is the order of the output's rows.
 *
 * For each label that is present, in the order of the columns, it holds a tag, the value and a
 * NUL. Later columns have smaller tags, so a row that lacks a label sorts first.
 */
#ifndef COUNTER_KEYS_KEY_H
#define COUNTER_KEYS_KEY_H

#include "common/base/buffer.h"
#include "common/base/scan.h"

/* Appends the tag of the label with this name. */
void key_add_tag(struct buffer *out, struct text name);

/* Negative if the label with tag `a` has the earlier column. */
static inline int key_compare_tags(struct text a, struct text b)
{
    return text_compare(b, a);
}

/* A literal as padded text (scan.h), which a label must be. */
#define PADDED_TEXT(literal)                                                                       \
    __extension__({                                                                                \
        static const char padded[sizeof(literal) + SCAN_PADDING] = literal;                        \
        (struct text){padded, sizeof(literal) - 1};                                                \
    })

/* Appends a label. Both texts are padded (scan.h), and the value is not empty and has no NUL. */
static inline void key_add(struct buffer *key, struct text tag, struct text value)
{
    size_t length = tag.length + value.length + 1;
    char *room = buffer_reserve(key, length);

    key->length += length;
    *scan_copy(scan_copy(room, tag), value) = '\0';
}

/* Takes the first label off `rest` if it has this tag, and returns its value, or else "". */
struct text key_take(struct text *rest, struct text tag);

/* The same for any tag, which is stored. `rest` is not empty. */
struct text key_take_next(struct text *rest, struct text *tag);

/* The value of a label, or "". */
struct text key_value(struct text key, struct text tag);

/* Makes `out` the key with one label set, or taken away if `value` is empty. All are padded. */
void key_replace(struct buffer *out, struct text key, struct text tag, struct text value);

/* Makes `out` the key as a message names it, "config=new counter=time", and returns that. */
const char *key_describe(struct buffer *out, struct text key);

#endif
