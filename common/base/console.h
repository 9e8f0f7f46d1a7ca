/*
 * Standard error, which messages share with one status line that is drawn over and over.
 * Nothing here allocates, so it can still report a lack of memory.
 */
#ifndef COMMON_BASE_CONSOLE_H
#define COMMON_BASE_CONSOLE_H

#include "common/base/text.h"

enum { EXIT_BAD_DATA = 1, EXIT_BAD_USAGE = 2, EXIT_GATE_FAILED = 3 };

/* Names the program that speaks. `name` must stay valid. */
void console_set_program(const char *name);
const char *console_program(void);

/* Prints "program: message" on a line of its own. */
void console_print(const char *message);

/* The same, and then exits with status 1. */
[[noreturn]] void console_die(const char *message);

/* Replaces the status line. Standard error must be a terminal. */
void console_show_status(struct text line);

/* Wipes the status line if what is about to be written to `fd` would run into it. */
void console_make_way(int fd);

#endif
