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

/* The first annotated method picks the event. A dump that was annotated apart must have it too. */
static size_t find_event(struct annotated_reader *reader, const struct dump_piece *header)
{
    const struct text *names = reader->events.items;
    size_t count = reader->events.count, found = 0;

    if (!reader->has_event) {
        if (reader->wanted_event)
            found = event_name_find(names, count, text_from(reader->wanted_event), 0);
        if (found == count)
            event_name_die_absent(names, count, text_from(reader->wanted_event),
                                  "those of the dump");
        buffer_set(&reader->event, names[found]);
        reader->has_event = true;
    }
    for (size_t i = 0; i < count; i++)
        if (text_equals(names[i], buffer_text(&reader->event)))
            return i;
    diag_die_at(header->file, header->line,
                "this dump lacks the event '%.*s', which an earlier one has; pick an event that "
                "all have with -e",
                TEXT_SHOWN(buffer_text(&reader->event)));
}

/* `next` is the next file's name, or NULL at the end. */
static void leave_file(struct annotated_reader *reader, const char *next)
{
    if (reader->file && !reader->file_has_annotation)
        diag_die("%s: the dump has no annotation; pipe it through cfg-annotate -p PROFILE first",
                 reader->file);
    reader->file = next;
    reader->file_has_annotation = false;
}

bool annotated_reader_next(struct annotated_reader *reader)
{
    for (struct dump_piece piece; dump_next(&reader->dump, &piece);) {
        if (piece.part == DUMP_HEADER && piece.file != reader->file)
            leave_file(reader, piece.file);
        if (piece.part == DUMP_HEADER && annotation_starts(piece.name)) {
            read_name(reader, &piece);
            reader->weighed = find_event(reader, &piece);
            reader->dump.wants_disassembly = reader->file_has_annotation = true;
        } else if (piece.part == DUMP_DISASSEMBLY) {
            struct listing_events events = {reader->events.items, reader->events.count,
                                            reader->weighed};
            listing_parse(&reader->listing, &piece, &events);
            return true;
        }
    }
    leave_file(reader, NULL);
    return false;
}

void annotated_reader_release(struct annotated_reader *reader)
{
    buffer_release(&reader->event);
    buffer_release(&reader->annotated_name);
    listing_release(&reader->listing);
    free(reader->events.items);
}
