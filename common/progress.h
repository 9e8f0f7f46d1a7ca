/* One line on stderr, if that is a terminal, for an input that takes over a second to read. */
#ifndef COMMON_PROGRESS_H
#define COMMON_PROGRESS_H

#include <stdint.h>

struct progress {
    uint64_t total; /* bytes, or 0 if not known */
    uint64_t done;
};

/* Counts bytes that were read, and redraws the line when it is due. */
void progress_advance(struct progress *progress, uint64_t bytes);

/* Wipes the line, if it shows. */
void progress_wipe(void);

/* Wipes it only if what is about to be written to `fd` would run into it. */
void progress_make_way(int fd);

#endif
