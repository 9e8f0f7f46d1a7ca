#include "common/io/append.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/io/diag.h"
#include "common/io/output.h"

static off_t start = -1; /* the file's size before the append, while one is under way */
static int reader = -1;  /* stays open to the end, as closing any descriptor drops the lock */
static sigset_t old_mask;

/*
 * It also runs at any exit before the commit. Until we have written, a message may be all there is.
 */
[[gnu::destructor]] static void undo(void)
{
    if (start >= 0 && output_has_begun() && ftruncate(STDOUT_FILENO, start) == 0)
        lseek(STDOUT_FILENO, start, SEEK_SET);
    start = -1;
}

/*
 * Unlike flock(2), this lock belongs to the process, so it also separates those that share one
 * descriptor. On a file system that has no locks, the append goes ahead without.
 */
static void wait_for_lock(void)
{
    struct flock whole_file = {.l_type = F_WRLCK, .l_whence = SEEK_SET};

    while (fcntl(STDOUT_FILENO, F_SETLKW, &whole_file) < 0 && errno == EINTR)
        continue;
}

static void defer_signals(void)
{
    static const int signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM,
                                  SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ};
    sigset_t deferred;

    sigemptyset(&deferred);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaddset(&deferred, signals[i]);
    sigprocmask(SIG_BLOCK, &deferred, &old_mask);
}

/* A file that may not be read gets a newline in any case, as a blank line does no harm. */
static void end_last_line(void)
{
    char last;

    reader = open("/proc/self/fd/1", O_RDONLY | O_CLOEXEC);
    bool is_read = pread(reader, &last, 1, start - 1) == 1;
    if (is_read && last == '\n')
        return;
    output_write(TEXT("\n"));
    if (is_read)
        diag_warn("the output file did not end in a newline; check whether its last line is whole");
}

void append_begin(void)
{
    struct stat file;

    if (fstat(STDOUT_FILENO, &file) < 0 || !S_ISREG(file.st_mode))
        return;
    wait_for_lock();
    bool appends = fcntl(STDOUT_FILENO, F_GETFL) & O_APPEND;
    if (fstat(STDOUT_FILENO, &file) < 0 ||
        (!appends && lseek(STDOUT_FILENO, 0, SEEK_CUR) != file.st_size))
        return;
    defer_signals();
    start = file.st_size;
    output_on_failure(undo);
    if (start)
        end_last_line();
}

void append_commit(void)
{
    bool is_under_way = start >= 0;

    output_close();
    start = -1;
    if (reader >= 0)
        close(reader);
    reader = -1;
    if (is_under_way)
        sigprocmask(SIG_SETMASK, &old_mask, nullptr);
}
