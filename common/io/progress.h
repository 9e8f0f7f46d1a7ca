/* One line on stderr, if that is a terminal, for an input that takes over a second to read. */
#ifndef COMMON_IO_PROGRESS_H
#define COMMON_IO_PROGRESS_H

#include <stdint.h>

struct progress {
    uint64_t total; /* bytes, or 0 if not known */
    uint64_t done;
};

/* Counts bytes that were read, and redraws the line when it is due. */
void progress_advance(struct progress *progress, uint64_t bytes);

#endif
