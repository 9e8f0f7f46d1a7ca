/* The line with which `perf script` begins a sample. */
#ifndef COMMON_PERF_SCRIPT_HEADER_LINE_H
#define COMMON_PERF_SCRIPT_HEADER_LINE_H

#include "common/perf/sample.h"

/* A text that the line lacks is empty. */
struct header_line {
    struct text comm, period, event;
    struct text tail; /* what follows the event, with the blanks before it */
    int64_t pid, tid; /* or PERF_NO_ID */
    bool has_time;    /* a timestamp as perf prints it, which nothing else resembles */
    bool has_latency_layout;
};

/* These take a line that is padded (scan.h) and has no trailing blanks, and point into it. */

bool header_line_parse(struct text line, struct header_line *header);

/* Makes a header point into a copy of its line. */
void header_line_move(struct header_line *header, const char *line, const char *copy);

/* Whether a line that is no header is a comment or a PERF_RECORD line. */
bool header_line_is_remark(struct text line);

/* Whether the comm is really the start of a header that was cut, with the next one joined to it. */
bool header_line_follows_cut_header(const struct header_line *header);

/* Whether `text`, which should be the rest of a sample's line, has a header like `model` in it. */
bool header_line_is_within(struct text text, const struct header_line *model);

#endif
