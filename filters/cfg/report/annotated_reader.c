#include "filters/cfg/report/annotated_reader.h"

#include "common/io/diag.h"
#include "filters/cfg/annotate/annotation.h"
#include "filters/cfg/profile/event_name.h"

static void read_name(struct annotated *annotated, const struct dump_piece *header)
{
    buffer_set(&annotated->annotated_name, header->name);
    annotated->method = buffer_text(&annotated->annotated_name);
    annotated->events.count = 0;
    for (bool is_last = false; !is_last;)
        if (!annotation_take_share(&annotated->method, ARRAY_PUSH(&annotated->events), &is_last))
            diag_die_at(header->file, header->line,
                        "the dump is damaged: the annotation of '%.*s' is malformed",
                        TEXT_SHOWN(header->name));
}

/* Dumps that were annotated apart and then joined need not list the same events. */
static bool find_event(struct annotated *annotated)
{
    const struct text *names = annotated->events.items;
    size_t count = annotated->events.count, found = 0;

    if (annotated->has_event) {
        while (found < count && !text_equals(names[found], buffer_text(&annotated->event)))
            found++;
    } else {
        if (annotated->wanted_event)
            found = event_name_find(names, count, text_from(annotated->wanted_event), 0);
        annotated->has_event = found < count;
        if (annotated->has_event)
            buffer_set(&annotated->event, names[found]);
    }
    annotated->weighed = found;
    return found < count;
}

bool annotated_next(struct annotated *annotated)
{
    for (struct dump_piece piece; dump_next(&annotated->dump, &piece);) {
        if (piece.part == DUMP_HEADER && annotation_starts(piece.name)) {
            read_name(annotated, &piece);
            annotated->dump.wants_disassembly = find_event(annotated);
        } else if (piece.part == DUMP_DISASSEMBLY) {
            struct listing_events events = {annotated->events.items, annotated->events.count,
                                            annotated->weighed};
            listing_parse(&annotated->listing, &piece, &events);
            return true;
        }
    }
    if (!annotated->events.count)
        diag_die("the dump has no annotation; pipe it through cfg-annotate -p PROFILE first");
    if (!annotated->has_event)
        event_name_die_absent(annotated->events.items, annotated->events.count,
                              text_from(annotated->wanted_event), "those of the dump");
    return false;
}

void annotated_release(struct annotated *annotated)
{
    buffer_release(&annotated->event);
    buffer_release(&annotated->annotated_name);
    listing_release(&annotated->listing);
    free(annotated->events.items);
}
