/*
 * The checked writer of stdout. Append to output_buffer(), call output_drain() after each record,
 * and output_close() at the end. A write that fails ends the run.
 */
#ifndef COMMON_IO_OUTPUT_H
#define COMMON_IO_OUTPUT_H

#include "common/base/buffer.h"

/* The bytes that are not yet written. Its address never changes. */
struct buffer *output_buffer(void);

/* Writes the buffer out if enough has gathered. */
void output_drain(void);

/* Appends and drains, but long text is written from where it lies. */
void output_write(struct text text);

void output_close(void);

/* Whether anything has left the buffer. */
bool output_has_begun(void);

/* Has `undo` called when a write fails, before the message, which may go to the same file. */
void output_on_failure(void (*undo)(void));

/* Writes all of `text` to any file; `what` names that in the message. */
void output_write_fd(int fd, struct text text, const char *what);

#endif
