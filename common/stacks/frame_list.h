/* Splits folded stacks into their frames, and gives each distinct name a small number. */
#ifndef COMMON_STACKS_FRAME_LIST_H
#define COMMON_STACKS_FRAME_LIST_H

#include "common/stacks/name_cache.h"

#define UNKNOWN_FRAME "[unknown]"

/* Whether a ';' of a stack ends a frame. One before a space, as in Rust's [u8; 4], does not. */
static inline bool frame_ends_at(struct text stack, const char *semicolon)
{
    return semicolon + 1 == text_end(stack) || semicolon[1] != ' ';
}

/* The end of the frame that `place` is in. The stack is padded (scan.h). */
static inline const char *frame_end(struct text stack, const char *place)
{
    const char *end = text_end(stack);

    while ((place = scan_until_either(text_between(place, end), ';', ';')) < end &&
           !frame_ends_at(stack, place))
        place++;
    return place;
}

/* The name of a frame: its own text, or else a demangled symbol or UNKNOWN_FRAME in `scratch`. */
struct text frame_name(struct text frame, struct buffer *scratch);

/* A list starts zeroed. */
struct frame_list {
    ARRAY(frame_id) ids;      /* of the latest stack, root first */
    size_t shared;            /* how many of those the stack before it began with too */
    ARRAY(struct text) names; /* by id, which counts from 0; padded, and followed by a NUL */

    struct map ids_by_text;
    struct name_cache cache;
    struct buffer latest, scratch;
    ARRAY(uint32_t) starts; /* the offset of each frame in `latest`, and of one after the last */
};

/* Makes a padded stack the latest. The frames that it shares with the one before cost little. */
void frame_list_split(struct frame_list *list, struct text stack);

/* The id of a frame that need not be in any stack. */
frame_id frame_list_id(struct frame_list *list, struct text frame);

void frame_list_release(struct frame_list *list);

#endif
