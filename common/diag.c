#include "common/diag.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/escape.h"
#include "common/progress.h"

static const char *program_name = "profpipe";
static bool warnings_dropped;

void diag_configure(const char *program, bool quiet)
{
    program_name = program;
    warnings_dropped = quiet;
}

const char *diag_program(void)
{
    return program_name;
}

bool diag_is_quiet(void)
{
    return warnings_dropped;
}

static void print_line(const char *message)
{
    progress_wipe();
    fprintf(stderr, "%s: %s\n", program_name, message);
}

__attribute__((format(printf, 3, 0))) static void report(const char *file, uint64_t line,
                                                         const char *format, va_list arguments)
{
    struct buffer raw = {0}, shown = {0};

    if (file)
        buffer_printf(&raw, "%s:%" PRIu64 ": ", file, line);
    buffer_vprintf(&raw, format, arguments);
    escape_terminal(&shown, buffer_text(&raw));
    print_line(buffer_string(&shown));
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
    REPORT(NULL, 0, format);
    exit(EXIT_BAD_DATA);
}

void diag_die_at(const char *file, uint64_t line, const char *format, ...)
{
    REPORT(file, line, format);
    exit(EXIT_BAD_DATA);
}

void diag_die_out_of_memory(void)
{
    print_line("out of memory");
    exit(EXIT_BAD_DATA);
}

void diag_die_usage(const char *format, ...)
{
    REPORT(NULL, 0, format);
    fprintf(stderr, "try '%s --help'\n", program_name);
    exit(EXIT_BAD_USAGE);
}

void diag_warn(const char *format, ...)
{
    if (!warnings_dropped)
        REPORT(NULL, 0, format);
}

void diag_error(const char *format, ...)
{
    REPORT(NULL, 0, format);
}
