/* The kinds of line that `perf script` prints, each known by its own shape. */
#ifndef COMMON_PERF_PERF_LINE_H
#define COMMON_PERF_PERF_LINE_H

#include "common/base/text.h"

/* A field that the line lacks is empty. */
struct perf_header {
    struct text comm, pid, tid, period, event;
    struct text payload; /* what follows the event, with the blanks before it */
    bool is_timed;
};

struct perf_frame {
    void *memo; /* for the reader of samples; see perf_script.h */
    struct text address;
    struct text symbol; /* empty if missing or [unknown] */
    struct text offset; /* hex digits, without +0x; empty if missing */
    struct text dso;    /* without " (deleted)"; empty if missing or inlined */
    struct text source; /* file:line, or empty */
    bool has_dso;       /* even if that is the word "inlined" */
    bool is_inlined;
    bool is_padded; /* the address spans 16 columns, as perf prints one */
};

/* A dso's path without the mark of a deleted file. */
static inline struct text perf_line_plain_dso(struct text dso)
{
    text_drop_suffix(&dso, TEXT(" (deleted)"));
    return dso;
}

/* All of these take a padded line (scan.h) without its trailing blanks, and point into it. */

bool perf_line_parse_header(struct text line, struct perf_header *header);
bool perf_line_parse_frame(struct text line, struct perf_frame *frame);

/* A short cut: makes the header of `old_line` that of `line`, if the two are enough alike. */
bool perf_line_move_header(struct perf_header *header, const char *old_line, struct text line);

/* Adds what a line from `-F +srcline` says to the frame above it. */
void perf_line_parse_source(struct text line, struct perf_frame *frame);

/* A comment or a PERF_RECORD line, given that it is no header. */
bool perf_line_is_remark(struct text line);

#endif
