#include "common/perf/script/frame_cache.h"

#include "common/perf/script/frame_line.h"
#include "common/perf/script/words.h"

enum { CACHE_LIMIT = 16 * 1024 * 1024 };

struct cached_line *frame_cache_get(struct frame_cache *cache, struct text line)
{
    struct cached_line *cached = frame_cache_find(cache, line);
    struct perf_frame frame;

    if (cached || !frame_line_parse(text_trim_end(line), &frame))
        return cached;
    cached = map_get(&cache->lines, line, sizeof *cached, nullptr);
    *cached = (struct cached_line){.text = map_key(cached), .frame = frame};
    words_move(&cached->frame.symbol, line.data, cached->text.data);
    words_move(&cached->frame.dso, line.data, cached->text.data);
    return cached;
}

/* The key is the line, an LF, which no line holds, and the address of the frame above. */
struct cached_line *frame_cache_get_source(struct frame_cache *cache,
                                           const struct cached_line *above, struct text line)
{
    uintptr_t address = (uintptr_t)above;
    bool added;

    buffer_set(&cache->key, line);
    buffer_add_byte(&cache->key, '\n');
    buffer_add(&cache->key, MAP_KEY(address));
    struct cached_line *cached =
        map_get(&cache->lines, buffer_text(&cache->key), sizeof *cached, &added);
    if (added) {
        *cached = (struct cached_line){
            .text = {map_key(cached).data, line.length}, .is_source = true, .frame = above->frame};
        cached->frame.memo = nullptr;
        frame_line_parse_source(cached->text, &cached->frame);
    }
    return cached;
}

void frame_cache_make_room(struct frame_cache *cache)
{
    if (cache->lines.arena.size > CACHE_LIMIT)
        map_release(&cache->lines);
}

void frame_cache_release(struct frame_cache *cache)
{
    map_release(&cache->lines);
    buffer_release(&cache->key);
}
