#include "common/base/console.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define CLEAR_TO_END_OF_LINE "\033[K"

static const char *program = "profpipe";
static bool status_shows;

void console_set_program(const char *name)
{
    program = name;
}

const char *console_program(void)
{
    return program;
}

void console_print(const char *message)
{
    console_make_way(STDERR_FILENO);
    fprintf(stderr, "%s: %s\n", program, message);
}

void console_die(const char *message)
{
    console_print(message);
    exit(EXIT_BAD_DATA);
}

void console_show_status(struct text line)
{
    fprintf(stderr, "\r%.*s" CLEAR_TO_END_OF_LINE, TEXT_SHOWN(line));
    status_shows = line.length > 0;
}

void console_make_way(int fd)
{
    if (status_shows && isatty(fd))
        console_show_status(TEXT(""));
}
