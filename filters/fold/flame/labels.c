#include "filters/fold/flame/labels.h"

#include "common/base/escape.h"
#include "common/base/utf8.h"
#include "common/perf/dso.h"
#include "filters/fold/flame/name_parts.h"
#include "filters/fold/prune/generics.h"

/* A longer name loses its end, so that a few such names cannot fill the file. */
enum { LONGEST_NAME = 16 * 1024 };

#define ELLIPSIS TEXT("…")

static void add_form(struct labels *labels, struct text form)
{
    if (!labels->count || (form.length && form.length < labels->forms[labels->count - 1].length))
        labels->forms[labels->count++] = form;
}

static void make_forms(struct labels *labels, struct text name, struct arena *arena)
{
    struct buffer scratch = {};

    escape_terminal(&scratch, (struct text){name.data, MIN(name.length, LONGEST_NAME)});
    if (name.length > LONGEST_NAME)
        buffer_add(&scratch, ELLIPSIS);
    name = arena_copy(arena, buffer_text(&scratch));
    add_form(labels, name);

    name = name_without_marks(name);
    if (text_has(name, '<') && generics_remove(&scratch, name)) {
        name_drop_trait(&scratch);
        name = arena_copy(arena, buffer_text(&scratch));
    }
    add_form(labels, name);

    struct text file = name_take_file(&name);
    if (file.length) {
        buffer_set(&scratch, name_last_parts(name, 2));
        buffer_add_byte(&scratch, ' ');
        buffer_add(&scratch, dso_base_name(file));
        add_form(labels, arena_copy(arena, buffer_text(&scratch)));
    }
    add_form(labels, name_last_parts(name, 2));
    add_form(labels, name_last_parts(name, 1));
    buffer_release(&scratch);
}

const struct labels *labels_get(struct map *all, frame_id id, struct text name)
{
    bool added;
    struct labels *labels = map_get(all, MAP_KEY(id), sizeof *labels, &added);

    if (added) {
        labels->number = map_count(all) - 1;
        labels->paint = paint_of_name(name);
        make_forms(labels, name, &all->arena);
    }
    return labels;
}

void labels_fit(struct buffer *out, const struct labels *labels, double room,
                double (*width_of)(struct text))
{
    for (size_t i = 0; i < labels->count; i++) {
        /* No character has over 4 bytes, which spares measuring a long name. */
        if ((double)labels->forms[i].length <= 4 * room && width_of(labels->forms[i]) <= room) {
            buffer_add(out, labels->forms[i]);
            return;
        }
    }
    struct text shortest = labels->forms[labels->count - 1], rest = shortest;
    room -= width_of(ELLIPSIS);
    for (struct text next = rest; next.length; rest = next) {
        utf8_take(&next);
        room -= width_of(text_between(rest.data, next.data));
        if (room < 0)
            break;
    }
    struct text start = text_between(shortest.data, rest.data);
    if (utf8_width(start) > 1) {
        buffer_add(out, start);
        buffer_add(out, ELLIPSIS);
    }
}
