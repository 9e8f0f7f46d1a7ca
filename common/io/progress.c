#include "common/io/progress.h"

#include <math.h>
#include <time.h>
#include <unistd.h>

#include "common/base/utf8.h"
#include "common/io/diag.h"
#include "common/io/terminal.h"
#include "common/number/units.h"

constexpr double QUIET_SECONDS = 1;
constexpr double REDRAW_SECONDS = 0.2;

/* Of the whole run, so that many small files show progress too. */
static double started, next_draw, bytes_read;

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* A job in the background must not scribble over the shell's prompt. */
static bool is_in_background(void)
{
    pid_t foreground = tcgetpgrp(STDERR_FILENO);
    return foreground > 0 && foreground != getpgrp();
}

static void draw(const struct progress *progress, double elapsed)
{
    struct buffer line = {};
    double done = (double)progress->done, total = (double)progress->total;

    buffer_printf(&line, "%s: ", console_program());
    units_add_size(&line, bytes_read);
    buffer_add_string(&line, " at ");
    units_add_size(&line, bytes_read / elapsed);
    buffer_add_string(&line, "/s");
    if (total >= done && done > 0) {
        unsigned left = (unsigned)((total - done) / bytes_read * elapsed + 0.5);
        buffer_printf(&line, ", %u%%, %u:%02u left", (unsigned)(100 * done / total), left / 60,
                      left % 60);
    }
    console_show_status(utf8_head(buffer_text(&line), terminal_width(STDERR_FILENO) - 1));
    buffer_release(&line);
}

void progress_advance(struct progress *progress, uint64_t bytes)
{
    double now = seconds_now();

    if (bytes_read == 0) {
        started = now;
        next_draw = now + QUIET_SECONDS;
    }
    progress->done += bytes;
    bytes_read += (double)bytes;
    if (now < next_draw)
        return;
    next_draw = now + REDRAW_SECONDS;
    if (diag_is_quiet() || !terminal_takes_escapes(STDERR_FILENO))
        next_draw = INFINITY;
    else if (!is_in_background())
        draw(progress, now - started);
}
