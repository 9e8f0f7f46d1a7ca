/* The frames of `perf script` by their text. Lines repeat, so each is parsed only once. */
#ifndef COMMON_PERF_SCRIPT_FRAME_CACHE_H
#define COMMON_PERF_SCRIPT_FRAME_CACHE_H

#include "common/base/buffer.h"
#include "common/base/map.h"
#include "common/perf/sample.h"

/* The line of a frame, or a source line, whose frame is the one above it with that source. */
struct cached_line {
    struct perf_frame frame; /* first, so that what each sample reads lies beside the key */
    struct text text;
    struct cached_line *successor; /* the line that came next the last time, or null */
    bool is_source;
    bool is_whole_tail; /* it has been the frame on a header's line, with no other field */
};

/* A cache starts zeroed. */
struct frame_cache {
    struct map lines;
    struct buffer key;
};

static inline struct cached_line *frame_cache_find(const struct frame_cache *cache,
                                                   struct text line)
{
    return map_find(&cache->lines, line);
}

/* Finds or adds a frame. Returns null if the line is none. */
struct cached_line *frame_cache_get(struct frame_cache *cache, struct text line);

struct cached_line *frame_cache_get_source(struct frame_cache *cache,
                                           const struct cached_line *above, struct text line);

/* Forgets all lines, if they have outgrown their share of memory. */
void frame_cache_make_room(struct frame_cache *cache);

void frame_cache_release(struct frame_cache *cache);

#endif
