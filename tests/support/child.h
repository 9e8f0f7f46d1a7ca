/* For what prints, exits or keeps state for good: runs it in a process of its own. */
#ifndef TESTS_SUPPORT_CHILD_H
#define TESTS_SUPPORT_CHILD_H

#include <pty.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/io/output.h"
#include "tests/support/unit.h"

enum { ON_PIPE = -1 };

/* ends[0] reads what is written to ends[1]. A terminal of 0 columns does not know its size. */
static inline void open_screen(int ends[2], int columns)
{
    struct winsize window = {.ws_row = 24, .ws_col = (unsigned short)columns};
    struct termios raw = {};

    cfmakeraw(&raw);
    assert_int_equal(
        columns == ON_PIPE ? pipe(ends) : openpty(ends, ends + 1, nullptr, &raw, &window), 0);
}

/* Checks the exit status of `body`, and all that it writes to stdout and stderr. */
static inline void assert_child(void (*body)(void), int columns, int status, const char *expected)
{
    struct buffer screen = {};
    int ends[2], outcome;

    open_screen(ends, columns);
    fflush(nullptr);
    pid_t child = fork();
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        dup2(ends[1], STDERR_FILENO);
        setenv("TERM", "xterm", true);
        unsetenv("COLUMNS");
        unsetenv("NO_COLOR");
        body();
        output_close();
        exit(EXIT_SUCCESS);
    }
    close(ends[1]);
    for (ssize_t count; (count = read(ends[0], buffer_reserve(&screen, BUFSIZ), BUFSIZ)) > 0;)
        screen.length += (size_t)count;
    close(ends[0]);
    assert_int_equal(waitpid(child, &outcome, 0), child);
    assert_buffer(&screen, expected);
    assert_int_equal(outcome, W_EXITCODE(status, 0));
}

#endif
