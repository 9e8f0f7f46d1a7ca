/* The kinds of line that `perf script` prints, each known by its own shape. */
#ifndef COMMON_PERF_PERF_LINE_H
#define COMMON_PERF_PERF_LINE_H

#include "common/perf/sample.h"

/* A text that the line lacks is empty. */
struct perf_header {
    struct text comm, period, event;
    int64_t pid, tid;    /* or PERF_NO_ID */
    struct text payload; /* what follows the event, with the blanks before it */
};

/* All of these take a padded line (scan.h) without its trailing blanks, and point into it. */

bool perf_line_parse_header(struct text line, struct perf_header *header);
bool perf_line_parse_frame(struct text line, struct perf_frame *frame);

/* Adds what a line from `-F +srcline` says to the frame above it. */
void perf_line_parse_source(struct text line, struct perf_frame *frame);

/* A comment or a PERF_RECORD line, given that it is no header. */
bool perf_line_is_remark(struct text line);

#endif
