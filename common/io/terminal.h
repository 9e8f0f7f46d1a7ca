/* What the terminal behind a file descriptor can show. */
#ifndef COMMON_IO_TERMINAL_H
#define COMMON_IO_TERMINAL_H

#include "common/base/buffer.h"

#define TERMINAL_PLAIN "\033[0m"
#define TERMINAL_BOLD "\033[1m"
#define TERMINAL_FAINT "\033[2m"
#define TERMINAL_RED "\033[31m"
#define TERMINAL_GREEN "\033[32m"
#define TERMINAL_YELLOW "\033[33m"
#define TERMINAL_CYAN "\033[36m"

/* False for a file, a pipe and TERM=dumb. */
bool terminal_takes_escapes(int fd);

/* The same, and false under NO_COLOR too. */
bool terminal_takes_colour(int fd);

/* The window's columns; else COLUMNS; else 80 on a terminal and SIZE_MAX elsewhere. */
size_t terminal_width(int fd);

/* The window's lines, or SIZE_MAX if there is no window. */
size_t terminal_height(int fd);

/* Appends the escape for black text on the nearest of the 256 colours to 0xRRGGBB. */
void terminal_add_background(struct buffer *out, uint32_t colour);

#endif
