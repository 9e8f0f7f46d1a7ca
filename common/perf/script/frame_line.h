/* A frame as `perf script` prints it: "address symbol+0xoffset (dso)", and perhaps a source line.
 */
#ifndef COMMON_PERF_SCRIPT_FRAME_LINE_H
#define COMMON_PERF_SCRIPT_FRAME_LINE_H

#include "common/perf/sample.h"

/* These take a line without its trailing blanks, and point into it. */

bool frame_line_parse(struct text line, struct perf_frame *frame);

/* Adds what a line from `-F +srcline` says to the frame above it. */
void frame_line_parse_source(struct text line, struct perf_frame *frame);

#endif
