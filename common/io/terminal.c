#include "common/io/terminal.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "common/number/number.h"

static struct text environment(const char *name)
{
    const char *value = getenv(name);
    return text_from(value ? value : "");
}

bool terminal_takes_escapes(int fd)
{
    return isatty(fd) && !text_equals(environment("TERM"), TEXT("dumb"));
}

bool terminal_takes_colour(int fd)
{
    return terminal_takes_escapes(fd) && !environment("NO_COLOR").length;
}

size_t terminal_width(int fd)
{
    struct winsize window;
    uint64_t columns;

    if (ioctl(fd, TIOCGWINSZ, &window) == 0 && window.ws_col)
        return window.ws_col;
    if (number_parse_unsigned(environment("COLUMNS"), &columns) && columns)
        return columns;
    return isatty(fd) ? 80 : SIZE_MAX;
}
