#include "filters/cfg/report/annotated_reader.h"

#include "common/io/diag.h"
#include "common/perf/event_name.h"
#include "filters/cfg/dump/annotation.h"

static void read_name(struct annotated_reader *reader, const struct dump_piece *header)
{
    buffer_set(&reader->annotated_name, header->name);
    reader->method = buffer_text(&reader->annotated_name);
    reader->events.count = 0;
    for (bool is_last = false; !is_last;)
        if (!annotation_take_share(&reader->method, ARRAY_PUSH(&reader->events), &is_last))
            diag_die_at(header->file, header->line,
                        "the dump is damaged: the annotation of '%.*s' is malformed",
                        TEXT_SHOWN(header->name));
}

/* Dumps that were annotated apart and then joined need not list the same events. */
static bool find_event(struct annotated_reader *reader)
{
    const struct text *names = reader->events.items;
    size_t count = reader->events.count, found = 0;

    if (reader->has_event) {
        while (found < count && !text_equals(names[found], buffer_text(&reader->event)))
            found++;
    } else {
        if (reader->wanted_event)
            found = event_name_find(names, count, text_from(reader->wanted_event), 0);
        reader->has_event = found < count;
        if (reader->has_event)
            buffer_set(&reader->event, names[found]);
    }
    reader->weighed = found;
    return found < count;
}

bool annotated_reader_next(struct annotated_reader *reader)
{
    for (struct dump_piece piece; dump_next(&reader->dump, &piece);) {
        if (piece.part == DUMP_HEADER && annotation_starts(piece.name)) {
            read_name(reader, &piece);
            reader->dump.wants_disassembly = find_event(reader);
        } else if (piece.part == DUMP_DISASSEMBLY) {
            struct listing_events events = {reader->events.items, reader->events.count,
                                            reader->weighed};
            listing_parse(&reader->listing, &piece, &events);
            return true;
        }
    }
    if (!reader->events.count)
        diag_die("the dump has no annotation; pipe it through cfg-annotate -p PROFILE first");
    if (!reader->has_event)
        event_name_die_absent(reader->events.items, reader->events.count,
                              text_from(reader->wanted_event), "those of the dump");
    return false;
}

void annotated_reader_release(struct annotated_reader *reader)
{
    buffer_release(&reader->event);
    buffer_release(&reader->annotated_name);
    listing_release(&reader->listing);
    free(reader->events.items);
}
