#include "common/report/elide.h"

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "common/base/utf8.h"

enum { MAX_FOCUSES = 3 };

struct elided {
    struct text shown;
    size_t focuses[MAX_FOCUSES]; /* ascending offsets of bytes that must show */
    size_t focus_count;
    struct look *look;
};

/* The names that are shown alike. */
struct look {
    size_t count;
    struct text common_prefix;
};

const struct elided *elision_add(struct elision *elision, struct text name)
{
    return map_get(&elision->names, name, sizeof(struct elided), NULL);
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

static void cut(struct elision *elision, struct elided *elided, struct buffer *out)
{
    struct text name = map_key(elided);
    size_t room = elision->width - 1 - elided->focus_count;
    size_t share = room / (elided->focus_count + 2);
    /* The end of a qualified name says the most, so the start gives way to it. */
    size_t head = share * 3 / 4, tail = room - head - share * elided->focus_count;
    struct text ending = utf8_tail(name, tail);
    const char *done = name.data;

    out->length = 0;
    add_piece(out, &done, utf8_head(name, head));
    for (size_t i = 0; i < elided->focus_count && name.data + elided->focuses[i] < ending.data; i++)
        add_piece(out, &done, piece_around(name, elided->focuses[i], share));
    add_piece(out, &done, ending);
    elided->shown = arena_copy(&elision->names.arena, buffer_text(out));
}

static void group_by_look(struct elision *elision, struct map *looks)
{
    MAP_FOR_EACH (struct elided, elided, &elision->names) {
        struct look *look = elided->look = map_get(looks, elided->shown, sizeof *look, NULL);
        if (look->count++ == 0)
            look->common_prefix = map_key(elided);
        else
            look->common_prefix.length = text_common_prefix(look->common_prefix, map_key(elided));
    }
}

/* Returns false once all names look different. */
static bool refine(struct elision *elision, struct buffer *scratch)
{
    struct map looks = {0};
    bool changed = false;

    group_by_look(elision, &looks);
    MAP_FOR_EACH (struct elided, elided, &elision->names) {
        if (elided->look->count == 1 || elided->shown.data == map_key(elided).data)
            continue;
        changed = true;
        if (elided->focus_count == MAX_FOCUSES) {
            elided->shown = map_key(elided);
        } else {
            elided->focuses[elided->focus_count++] = elided->look->common_prefix.length;
            cut(elision, elided, scratch);
        }
    }
    map_release(&looks);
    return changed;
}

void elision_solve(struct elision *elision)
{
    struct buffer scratch = {0};

    MAP_FOR_EACH (struct elided, elided, &elision->names)
        cut(elision, elided, &scratch);
    while (refine(elision, &scratch))
        continue;
    buffer_release(&scratch);
}

struct text elided_text(const struct elided *elided)
{
    return elided->shown;
}

void elision_release(struct elision *elision)
{
    map_release(&elision->names);
}
