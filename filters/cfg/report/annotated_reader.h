/* The annotated methods of a dump, one after another, weighed by one event. */
#ifndef CFG_REPORT_ANNOTATED_READER_H
#define CFG_REPORT_ANNOTATED_READER_H

#include "common/cli/cli.h"
#include "filters/cfg/report/weighed_event.h"

/* The row of a cli_option table. */
#define ANNOTATED_EVENT_OPTION(target)                                                             \
    {'e', "event", "weigh by this event, not by the first", "EVENT", .string = (target)}

struct annotated_reader {
    struct dump dump;
    const char *wanted_event; /* or null for the first */
    const char *wanted_part;  /* of a method's name, or null for all methods */
    struct weighed_event event;

    /* These are of the latest method. */
    struct buffer annotated_name;
    struct text name; /* without the annotation */
    ARRAY(struct text) events;
    struct text pass;
    struct listing listing;

    size_t weighed; /* the place of `event` among `events` */
    const char *file;
    bool has_event, has_method, file_has_annotation;
};

struct annotated_reader annotated_reader_new(const struct cli_arguments *arguments,
                                             const char *wanted_event, const char *wanted_part);

/*
 * Reads the next wanted method, or returns false at the end. The others count for the event's
 * total too. It ends the run if a dump lacks the event, or if no name has the wanted part.
 */
bool annotated_reader_next(struct annotated_reader *reader);

/* Makes a method the latest again, given copies of its `annotated_name` and its padded `pass`. */
void annotated_reader_return_to(struct annotated_reader *reader, struct text annotated_name,
                                struct text pass);

void annotated_reader_release(struct annotated_reader *reader);

#endif
