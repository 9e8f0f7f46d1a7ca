#include "common/io/diag.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/base/escape.h"

static bool warnings_dropped;

void diag_set_quiet(bool quiet)
{
    warnings_dropped = quiet;
}

bool diag_is_quiet(void)
{
    return warnings_dropped;
}

[[gnu::format(printf, 3, 0)]] static void report(const char *file, uint64_t line,
                                                 const char *format, va_list arguments)
{
    struct buffer raw = {}, shown = {};

    if (file)
        buffer_printf(&raw, "%s:%" PRIu64 ": ", file, line);
    buffer_vprintf(&raw, format, arguments);
    escape_terminal(&shown, buffer_text(&raw));
    console_print(buffer_string(&shown));
    buffer_release(&raw);
    buffer_release(&shown);
}

#define REPORT(file, line, format)                                                                 \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        report(file, line, format, arguments);                                                     \
        va_end(arguments);                                                                         \
    } while (0)

void diag_die(const char *format, ...)
{
    REPORT(nullptr, 0, format);
    exit(EXIT_BAD_DATA);
}

void diag_die_at(const char *file, uint64_t line, const char *format, ...)
{
    REPORT(file, line, format);
    exit(EXIT_BAD_DATA);
}

void diag_die_usage(const char *format, ...)
{
    REPORT(nullptr, 0, format);
    fprintf(stderr, "try '%s --help'\n", console_program());
    exit(EXIT_BAD_USAGE);
}

void diag_warn(const char *format, ...)
{
    if (!warnings_dropped)
        REPORT(nullptr, 0, format);
}

void diag_error(const char *format, ...)
{
    REPORT(nullptr, 0, format);
}
