/*
 * Makes all that is written to stdout one append, if that is a regular file: other programs that
 * use this module wait their turn, and a signal or a failure leaves all of it or none.
 */
#ifndef COMMON_IO_APPEND_H
#define COMMON_IO_APPEND_H

/* Call it before the first output. If the file's last line has no end, it gets one. */
void append_begin(void);

/* Call it in place of output_close. */
void append_commit(void);

#endif
