/* The annotated methods of a dump, one after another, weighed by one event. */
#ifndef CFG_REPORT_ANNOTATED_READER_H
#define CFG_REPORT_ANNOTATED_READER_H

#include "common/cli/cli.h"
#include "filters/cfg/dump/listing.h"

/* The row of a cli_option table. */
#define ANNOTATED_EVENT_OPTION(target)                                                             \
    {                                                                                              \
        'e', "event", "weigh by this event, not by the first", "EVENT", .string = (target)         \
    }

struct annotated_reader {
    struct dump dump;
    const char *wanted_event; /* or NULL for the first */

    struct buffer event; /* the full name of the one that was picked */
    struct text method;  /* the latest, without its annotation */
    struct listing listing;

    struct buffer annotated_name;
    ARRAY(struct text) events;
    size_t weighed;
    const char *file; /* that of the latest method */
    bool has_event, file_has_annotation;
};

static inline struct annotated_reader annotated_reader_new(const struct cli_arguments *arguments,
                                                           const char *wanted_event)
{
    return (struct annotated_reader){dump_new(arguments->files, arguments->file_count),
                                     wanted_event};
}

/*
 * Reads the next method that has counts of the event. At the end it returns false, or ends the run
 * if there was none.
 */
bool annotated_reader_next(struct annotated_reader *reader);

void annotated_reader_release(struct annotated_reader *reader);

#endif
