#include "common/report/elide.h"

#include <stdio.h>

#include "common/base/memory.h"
#include "common/base/utf8.h"

enum { MAX_FOCUSES = 3, NARROWEST_FOCUS = 4, ROOM_FOR_CLASS = 8 };

struct elided {
    struct text shown;
    size_t focuses[MAX_FOCUSES]; /* ascending offsets of bytes that must show */
    size_t focus_count;
    struct look *look;
    bool is_numbered;
};

/* The names that are shown alike. */
struct look {
    size_t count;
    struct text common_prefix;
};

const struct elided *elision_add(struct elision *elision, struct text name)
{
    return map_get(&elision->names, name, sizeof(struct elided), nullptr);
}

/* Appends a later piece of the name, whose part up to `*done` has been dealt with. */
static void add_piece(struct buffer *out, const char **done, struct text piece)
{
    if (piece.data > *done)
        buffer_add(out, TEXT("…"));
    if (text_end(piece) > *done) {
        buffer_add(out, text_between(MAX(piece.data, *done), text_end(piece)));
        *done = text_end(piece);
    }
}

/* The piece around `focus`, from the start of its word if that is near. */
static struct text piece_around(struct text name, size_t focus, size_t width)
{
    size_t start = focus;
    while (utf8_is_continuation(name.data[start]))
        start--;
    for (size_t back = 0; start && back < width / 2 && is_word_byte(name.data[start - 1]); back++)
        start--;
    return utf8_head(text_after(name, start), width);
}

/* The end of a function's name, as sum(int[]) is of int demo.A.sum(int[]). Empty in other text. */
static struct text call_of(struct text name)
{
    const char *open =
        text_ends_with(name, TEXT(")")) ? memchr(name.data, '(', name.length) : nullptr;
    const char *start = open;

    while (start && start > name.data && !text_has(TEXT(" .:"), start[-1]))
        start--;
    return start == open ? (struct text){} : text_between(start, text_end(name));
}

/* Drops the rest of a cut word off `ending`, if a whole word is then left before `call`. */
static struct text from_whole_word(struct text ending, struct text call)
{
    for (const char *at = ending.data; at < call.data; at++)
        if (at[-1] == '.' || at[-1] == ' ')
            return text_between(at, text_end(ending));
    text_drop_prefix(&ending, TEXT("."));
    return ending;
}

static void cut(const struct elided *elided, size_t width, struct buffer *out)
{
    struct text name = map_key(elided), call = call_of(name);
    size_t count = elided->focus_count, room = width - 1 - count;
    size_t share = room / (count + 2), call_width = utf8_width(call);
    struct text head = {name.data, 0}, ending;

    if (call.length && call_width + count * NARROWEST_FOCUS <= room) {
        share = count ? MIN(share, (room - call_width) / count) : 0;
        ending = from_whole_word(utf8_tail(name, room - share * count), call);
    } else if (call.length && (!count || name.data + elided->focuses[0] >= call.data)) {
        /* The parameters are too long, so the cut falls among them. */
        size_t left = room - 1 - share * count;
        head = utf8_head(call, left / 2);
        ending = utf8_tail(name, left - left / 2);
    } else {
        /* The end of a qualified name says the most, so the start gives way to it. */
        head = utf8_head(name, share * 3 / 4);
        ending = utf8_tail(name, room - share * 3 / 4 - share * count);
    }

    const char *done = name.data;
    out->length = 0;
    add_piece(out, &done, head);
    for (size_t i = 0; i < count && name.data + elided->focuses[i] < ending.data; i++)
        add_piece(out, &done, piece_around(name, elided->focuses[i], share));
    add_piece(out, &done, ending);
}

/* Sets what is shown of a name. A `number` other than 0 is put after it. */
static void show(struct elision *elision, struct elided *elided, size_t number,
                 struct buffer *scratch)
{
    char mark[sizeof " #18446744073709551615"] = "";
    size_t mark_width = number ? (size_t)snprintf(mark, sizeof mark, " #%zu", number) : 0;

    cut(elided, MAX(elision->width, mark_width + 2) - mark_width, scratch);
    buffer_add_string(scratch, mark);
    elided->shown = arena_copy(&elision->names.arena, buffer_text(scratch));
}

static void group_by_look(struct elision *elision, struct map *looks)
{
    MAP_FOR_EACH (struct elided, elided, &elision->names) {
        struct look *look = elided->look = map_get(looks, elided->shown, sizeof *look, nullptr);
        if (look->count++ == 0)
            look->common_prefix = map_key(elided);
        else
            look->common_prefix.length = text_common_prefix(look->common_prefix, map_key(elided));
    }
}

/* Returns false once all names look different. */
static bool refine(struct elision *elision, struct buffer *scratch)
{
    struct map looks = {};
    bool changed = false;

    group_by_look(elision, &looks);
    MAP_FOR_EACH (struct elided, elided, &elision->names) {
        if (elided->look->count == 1 || elided->is_numbered)
            continue;
        changed = true;
        if (elided->focus_count == MAX_FOCUSES) {
            elided->focus_count = 0;
            elided->is_numbered = true;
            show(elision, elided, ++elision->numbered_count, scratch);
        } else {
            elided->focuses[elided->focus_count++] = elided->look->common_prefix.length;
            show(elision, elided, 0, scratch);
        }
    }
    map_release(&looks);
    return changed;
}

void elision_solve(struct elision *elision)
{
    struct buffer scratch = {};

    MAP_FOR_EACH (struct elided, elided, &elision->names)
        show(elision, elided, 0, &scratch);
    while (refine(elision, &scratch))
        continue;
    buffer_release(&scratch);
}

struct text elided_text(const struct elided *elided)
{
    return elided->shown;
}

size_t elision_width_for_call(struct text name)
{
    struct text call = call_of(name);
    return call.length ? utf8_width(call) + ROOM_FOR_CLASS : 0;
}

void elide_in_place(struct buffer *name, size_t width)
{
    struct elision elision = elision_new(width);

    if (utf8_width(buffer_text(name)) <= width)
        return;
    const struct elided *elided = elision_add(&elision, buffer_text(name));
    elision_solve(&elision);
    buffer_set(name, elided->shown);
    elision_release(&elision);
}

void elision_release(struct elision *elision)
{
    map_release(&elision->names);
}
