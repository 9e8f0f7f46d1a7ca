/* Reads the lines of instrumenter's files into groups. */
#ifndef SPAN_INSTRUMENTER_SPAN_FILE_H
#define SPAN_INSTRUMENTER_SPAN_FILE_H

#include "common/io/bad_records.h"
#include "filters/span/instrumenter/span_groups.h"

void span_file_read(struct input *input, struct span_groups *groups,
                    struct bad_records *bad_records);

#endif
