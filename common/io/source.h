/* The bytes of one operand: a file, a *.gz file unpacked, or stdin for "-". Errors end the run. */
#ifndef COMMON_IO_SOURCE_H
#define COMMON_IO_SOURCE_H

#include <stddef.h>

#include "common/io/progress.h"

struct source {
    const char *name;
    int fd;
    bool is_whole_file; /* pread(2) on `fd` gives the same bytes, from offset 0 */
    struct gunzip *gunzip;
    struct progress progress;
};

/* `name` must outlive the source. */
void source_open(struct source *source, const char *name);

/* Reads up to `size` bytes and returns how many; 0 only at the end. */
size_t source_read(struct source *source, char *bytes, size_t size);

void source_close(struct source *source);

#endif
