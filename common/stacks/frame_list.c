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
                              : map_get(&list->ids_by_text, name, sizeof *named, NULL);

    if (!named->has_id) {
        *named = (struct entry){(frame_id)list->names.count, true};
        *ARRAY_PUSH(&list->names) = map_key(named);
    }
    *spelling = *named;
}

frame_id frame_list_id(struct frame_list *list, struct text frame)
{
    struct entry *entry = map_get(&list->ids_by_text, frame, sizeof *entry, NULL);

    give_id(list, entry);
    return entry->id;
}

/* Keeps the frames that `stack` spells as the latest stack does, and returns where they end. */
static const char *keep_common_frames(struct frame_list *list, struct text stack)
{
    size_t common = text_common_prefix(stack, buffer_text(&list->latest));

    list->latest.length = common;
    buffer_add(&list->latest, text_after(stack, common));
    /* The byte after a ';' decides whether that separates, so it must be common too. */
    while (list->ends.count && list->ends.items[list->ends.count - 1] + 1 >= common)
        list->ends.count--;
    list->shared = list->ids.count = list->ends.count;
    return stack.data + (list->ends.count ? list->ends.items[list->ends.count - 1] + 1 : 0);
}

void frame_list_split(struct frame_list *list, struct text stack)
{
    size_t former_depth = list->ids.count;

    for (const char *next = keep_common_frames(list, stack); next < text_end(stack);) {
        struct text frames[MAP_BATCH];
        void *entries[MAP_BATCH];
        size_t count = 0;

        for (; count < MAP_BATCH && next < text_end(stack); count++) {
            const char *end = frame_end(stack, next);
            frames[count] = text_between(next, end);
            *ARRAY_PUSH(&list->ends) = (uint32_t)(end - stack.data);
            next = end + 1;
        }
        map_get_batch(&list->ids_by_text, frames, count, sizeof(struct entry), entries);
        ARRAY_RESERVE(&list->ids, list->ends.count);
        for (size_t i = 0; i < count; i++) {
            struct entry *entry = entries[i];
            size_t depth = list->ids.count++;
            if (!entry->has_id)
                give_id(list, entry);
            list->shared += depth == list->shared && depth < former_depth &&
                            list->ids.items[depth] == entry->id;
            list->ids.items[depth] = entry->id;
        }
    }
}

void frame_list_release(struct frame_list *list)
{
    free(list->ids.items);
    free(list->names.items);
    free(list->ends.items);
    map_release(&list->ids_by_text);
    buffer_release(&list->latest);
    buffer_release(&list->scratch);
}
