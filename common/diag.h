/*
 * Messages on stderr, and the exits that go with them.
 *
 * A message is one line in lower case with no full stop. It says what is wrong and then, after a
 * semicolon, the cure if there is one. Control bytes in it are escaped, so it may quote input.
 */
#ifndef COMMON_DIAG_H
#define COMMON_DIAG_H

#include <inttypes.h>
#include <stdbool.h>

enum { EXIT_BAD_DATA = 1, EXIT_BAD_USAGE = 2, EXIT_GATE_FAILED = 3 };

#define DIAG_PRINTF(position) __attribute__((format(printf, position, (position) + 1), cold))

/* Names the program that speaks. When `quiet`, warnings are dropped. */
void diag_configure(const char *program, bool quiet);
const char *diag_program(void);
bool diag_is_quiet(void);

/* "program: message", exit 1. */
DIAG_PRINTF(1) _Noreturn void diag_die(const char *format, ...);

/* "program: file:line: message", exit 1. */
DIAG_PRINTF(3) _Noreturn void diag_die_at(const char *file, uint64_t line, const char *format, ...);

_Noreturn void diag_die_out_of_memory(void);

/* "program: message" and a pointer to --help, exit 2. */
DIAG_PRINTF(1) _Noreturn void diag_die_usage(const char *format, ...);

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
