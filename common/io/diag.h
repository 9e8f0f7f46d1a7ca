/*
 * Messages on stderr, and the exits that go with them.
 *
 * A message is one line in lower case with no full stop. It says what is wrong and then, after a
 * semicolon, the cure if there is one. Control bytes in it are escaped, so it may quote input.
 */
#ifndef COMMON_IO_DIAG_H
#define COMMON_IO_DIAG_H

#include <inttypes.h>

#include "common/base/console.h"

#define DIAG_PRINTF(position) [[gnu::format(printf, position, (position) + 1), gnu::cold]]

/* When quiet, warnings and progress are dropped. */
void diag_set_quiet(bool quiet);
bool diag_is_quiet(void);

/* "program: message", exit 1. */
DIAG_PRINTF(1) [[noreturn]] void diag_die(const char *format, ...);

/* "program: file:line: message", exit 1. */
DIAG_PRINTF(3)
[[noreturn]] void diag_die_at(const char *file, uint64_t line, const char *format, ...);

/* "program: message" and a pointer to --help, exit 2. */
DIAG_PRINTF(1) [[noreturn]] void diag_die_usage(const char *format, ...);

/* "program: message", unless quiet. */
DIAG_PRINTF(1) void diag_warn(const char *format, ...);

/* "program: message", even when quiet: one of several reasons for a failure to come. */
DIAG_PRINTF(1) void diag_error(const char *format, ...);

/* The ending of an English plural: "%d line%s". */
static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
