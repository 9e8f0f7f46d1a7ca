/* Tells a trace from the other files that hold spans, by how it starts. */
#ifndef SPAN_TRACE_FILE_KIND_H
#define SPAN_TRACE_FILE_KIND_H

#include "common/io/input.h"

enum file_kind {
    FILE_EMPTY,
    FILE_TRACE,
    FILE_INSTRUMENTER,
    FILE_UNKNOWN, /* it may yet be instrumenter's, with a bad first line */
};

/* Takes nothing from the input. A format that is known but cannot be read ends the run. */
enum file_kind file_kind_of(struct input *input);

/* Ends the run, and says why a file of FILE_UNKNOWN is no trace. */
[[noreturn]] void file_kind_refuse(struct input *input);

#endif
