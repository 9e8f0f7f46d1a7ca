#include "common/io/output.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "common/io/diag.h"

enum { WRITE_SIZE = 64 * 1024 };

static struct buffer pending;
static bool has_begun;
static void (*undo_output)(void);

bool output_has_begun(void)
{
    return has_begun;
}

void output_on_failure(void (*undo)(void))
{
    undo_output = undo;
}

[[noreturn]] static void die_of_errno(const char *what)
{
    int error = errno;

    if (undo_output)
        undo_output();
    diag_die("cannot write %s: %s", what, strerror(error));
}

void output_write_fd(int fd, struct text text, const char *what)
{
    while (text.length) {
        ssize_t count = write(fd, text.data, text.length);
        if (count >= 0)
            text = text_after(text, (size_t)count);
        else if (errno == EAGAIN)
            poll(&(struct pollfd){fd, POLLOUT, 0}, 1, -1);
        else if (errno != EINTR)
            die_of_errno(what);
    }
}

static void write_stdout(struct text text)
{
    has_begun = true;
    console_make_way(STDOUT_FILENO);
    output_write_fd(STDOUT_FILENO, text, "the output");
}

static void flush(void)
{
    write_stdout(buffer_text(&pending));
    pending.length = 0;
}

struct buffer *output_buffer(void)
{
    return &pending;
}

void output_drain(void)
{
    if (pending.length >= WRITE_SIZE)
        flush();
}

void output_write(struct text text)
{
    if (text.length >= WRITE_SIZE / 4) {
        flush();
        write_stdout(text);
    } else {
        buffer_add(&pending, text);
        output_drain();
    }
}

void output_close(void)
{
    flush();
    buffer_release(&pending);
    if (close(STDOUT_FILENO) < 0)
        die_of_errno("the output");
}
