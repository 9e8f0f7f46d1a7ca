#include "filters/cfg/report/annotated_reader.h"

#include "common/io/diag.h"
#include "common/perf/event_name.h"
#include "filters/cfg/dump/annotation.h"

struct annotated_reader annotated_reader_new(const struct cli_arguments *arguments,
                                             const char *wanted_event, const char *wanted_part)
{
    return (struct annotated_reader){dump_new(arguments->files, arguments->file_count),
                                     wanted_event, wanted_part};
}

/*
 * A dump and a user may spell a core's event differently, as cycles:P and cpu/cycles/P. That is
 * safe only if neither means one of several kinds of core.
 */
static size_t find_by_plain_name(const struct text *names, size_t count, struct text wanted)
{
    struct arena arena = {};
    struct text *plain = arena_new(&arena, count * sizeof *plain);

    for (size_t i = 0; i < count; i++)
        plain[i] = text_starts_with(names[i], TEXT("cpu/")) ? event_name_plain(names[i], &arena)
                                                            : names[i];
    if (text_starts_with(wanted, TEXT("cpu/")))
        wanted = event_name_plain(wanted, &arena);
    size_t found = event_name_find(plain, count, wanted, 0);
    arena_release(&arena);
    return found;
}

static struct text pick_event(const struct text *names, size_t count, const char *wanted)
{
    size_t found = wanted ? event_name_find(names, count, text_from(wanted), 0) : 0;

    if (wanted && found == count &&
        (found = find_by_plain_name(names, count, text_from(wanted))) == count)
        event_name_die_absent(names, count, text_from(wanted), "those of the dump");
    return names[found];
}

/* The first annotated method picks the event. A dump that was annotated apart must have it too. */
static size_t find_event(struct annotated_reader *reader, const struct dump_piece *header)
{
    const struct text *names = reader->events.items;

    if (!reader->has_event)
        reader->event =
            weighed_event_new(pick_event(names, reader->events.count, reader->wanted_event));
    reader->has_event = true;
    for (size_t i = 0; i < reader->events.count; i++)
        if (text_equals(names[i], buffer_text(&reader->event.name)))
            return i;
    diag_die_at(header->file, header->line,
                "this dump lacks the event '%.*s', which an earlier one has; pick an event that "
                "all have with -e",
                TEXT_SHOWN(buffer_text(&reader->event.name)));
}

static void read_name(struct annotated_reader *reader, const struct dump_piece *header)
{
    buffer_set(&reader->annotated_name, header->name);
    reader->name = buffer_text(&reader->annotated_name);
    reader->events.count = 0;
    for (bool is_last = false; !is_last;)
        if (!annotation_take_share(&reader->name, ARRAY_PUSH(&reader->events), &is_last))
            diag_die_at(header->file, header->line,
                        "the dump is damaged: the annotation of '%.*s' is malformed",
                        TEXT_SHOWN(header->name));
    reader->weighed = find_event(reader, header);
}

static void read_pass(struct annotated_reader *reader, const struct dump_piece *pass)
{
    struct listing_events events = {reader->events.items, reader->events.count, reader->weighed};

    reader->pass = pass->text;
    listing_parse(&reader->listing, pass, &events);
}

/* `next` is the next file's name, or null at the end. */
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
    const char *part = reader->wanted_part;

    for (struct dump_piece piece; dump_next(&reader->dump, &piece);) {
        if (piece.part == DUMP_HEADER && piece.file != reader->file)
            leave_file(reader, piece.file);
        if (piece.part == DUMP_HEADER && annotation_starts(piece.name)) {
            read_name(reader, &piece);
            reader->dump.wants_disassembly = reader->file_has_annotation = true;
        } else if (piece.part == DUMP_DISASSEMBLY) {
            read_pass(reader, &piece);
            weighed_event_count(&reader->event, &reader->listing);
            if (!part || !*part || scan_find(reader->name, text_from(part)))
                return reader->has_method = true;
        }
    }
    leave_file(reader, nullptr);
    if (part && !reader->has_method)
        diag_die("no annotated method has '%s' in its name; cfg-hot --by method lists them", part);
    return false;
}

void annotated_reader_return_to(struct annotated_reader *reader, struct text annotated_name,
                                struct text pass)
{
    /* Both were read without an error before, so they need no file and line. */
    read_name(reader, &(struct dump_piece){.name = annotated_name});
    read_pass(reader, &(struct dump_piece){.text = pass});
}

void annotated_reader_release(struct annotated_reader *reader)
{
    buffer_release(&reader->event.name);
    buffer_release(&reader->annotated_name);
    listing_release(&reader->listing);
    free(reader->events.items);
}
