#include "common/stacks/frame_list.h"

#include "common/perf/symbol.h"

struct entry {
    frame_id id;
    bool has_id;
};

struct text frame_name(struct text frame, struct buffer *scratch)
{
    scratch->length = 0;
    if (!frame.length)
        buffer_add(scratch, TEXT(UNKNOWN_FRAME));
    else if (!symbol_tidy_mangled(scratch, frame))
        return frame;
    stack_table_escape_name(scratch);
    return buffer_text(scratch);
}

/* All the spellings of a name get the id of the name's own entry. */
static void give_id(struct frame_list *list, struct entry *spelling)
{
    struct text name = frame_name(map_key(spelling), &list->scratch);
    struct entry *named = name.data == map_key(spelling).data
                              ? spelling
                              : map_get(&list->ids_by_text, name, sizeof *named, nullptr);

    if (!named->has_id) {
        *named = (struct entry){(frame_id)list->names.count, true};
        *ARRAY_PUSH(&list->names) = map_key(named);
    }
    *spelling = *named;
}

frame_id frame_list_id(struct frame_list *list, struct text frame)
{
    struct entry *entry = map_get(&list->ids_by_text, frame, sizeof *entry, nullptr);

    if (!entry->has_id)
        give_id(list, entry);
    return entry->id;
}

/* Makes `stack` the latest, and returns how many frames it spells as the one before did. */
static size_t replace_latest(struct frame_list *list, struct text stack)
{
    size_t common = scan_common_prefix(stack, buffer_text(&list->latest)), kept = 0;

    list->latest.length = common;
    buffer_add(&list->latest, text_after(stack, common));
    /* The byte after a ';' decides whether that ends a frame, so it must be common too. */
    while (kept < list->ids.count && list->starts.items[kept + 1] < common)
        kept++;
    return kept;
}

/* Finds where the frames after frame `depth` start, and returns how many there are in all. */
static size_t find_starts(struct frame_list *list, struct text stack, size_t depth)
{
    enum { BLOCK = 64 };

    ARRAY_RESERVE(&list->starts, 2);
    list->starts.items[0] = 0;
    for (size_t at = list->starts.items[depth]; at < stack.length; at += BLOCK) {
        uint64_t ends = scan_mask64(stack.data + at, ';');
        if (stack.length - at < BLOCK)
            ends &= (UINT64_C(1) << (stack.length - at)) - 1;
        ARRAY_RESERVE(&list->starts, depth + BLOCK + 2);
        for (uint32_t *starts = list->starts.items; ends; ends &= ends - 1) {
            size_t end = at + (size_t)__builtin_ctzll(ends);
            starts[depth + 1] = (uint32_t)end + 1;
            depth += frame_ends_at(stack, stack.data + end);
        }
    }
    list->starts.items[++depth] = (uint32_t)stack.length + 1;
    return depth;
}

static inline frame_id cached_id(struct frame_list *list, struct text frame)
{
    if (!frame.length || frame.length > NAME_CACHE_LONGEST)
        return frame_list_id(list, frame);
    union cached_name key = name_cache_key(frame), *pair = name_cache_pair(&list->cache, &key);
    const union cached_name *found = &pair[name_cache_holds(&pair[1], &key)];

    if (name_cache_holds(found, &key))
        return found->id;
    pair[1] = pair[0];
    pair[0] = key;
    return pair[0].id = frame_list_id(list, frame);
}

void frame_list_split(struct frame_list *list, struct text stack)
{
    size_t former_depth = list->ids.count, shared = replace_latest(list, stack);
    size_t depth = find_starts(list, stack, shared);
    const uint32_t *starts = list->starts.items;

    name_cache_fit(&list->cache, map_count(&list->ids_by_text));
    ARRAY_RESERVE(&list->ids, depth);
    frame_id *ids = list->ids.items;
    for (size_t at = shared; at < depth; at++) {
        struct text frame = {stack.data + starts[at], starts[at + 1] - starts[at] - 1};
        frame_id id = cached_id(list, frame);
        shared += at == shared && at < former_depth && ids[at] == id;
        ids[at] = id;
    }
    list->ids.count = depth;
    list->shared = shared;
}

void frame_list_release(struct frame_list *list)
{
    free(list->ids.items);
    free(list->names.items);
    free(list->starts.items);
    map_release(&list->ids_by_text);
    name_cache_release(&list->cache);
    buffer_release(&list->latest);
    buffer_release(&list->scratch);
}
