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

size_t terminal_height(int fd)
{
    struct winsize window;
    return ioctl(fd, TIOCGWINSZ, &window) == 0 && window.ws_row ? window.ws_row : SIZE_MAX;
}

/* Colours 16 to 231 are a cube, whose six levels are 0, 95, 135, 175, 215 and 255. */
static unsigned nearest_level(uint32_t channel)
{
    channel &= 0xff;
    return channel < 48 ? 0 : channel < 115 ? 1 : (channel - 35) / 40;
}

void terminal_add_background(struct buffer *out, uint32_t colour)
{
    buffer_printf(out, "\033[38;5;16;48;5;%um",
                  16 + 36 * nearest_level(colour >> 16) + 6 * nearest_level(colour >> 8) +
                      nearest_level(colour));
}
