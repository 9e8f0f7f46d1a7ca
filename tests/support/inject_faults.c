/*
 * Preloaded into a filter, this makes calls fail as the environment asks.
 *
 * FAULT=alloc, read, write or close makes call number FAULT_AT of that kind fail, and creates the
 * file FAULT_FIRED. FAULT=trickle lets no read or write move more than FAULT_AT bytes, and
 * FAULT=interrupt also answers every other one with EINTR or EAGAIN. FAULT=slow moves the
 * clock on by FAULT_AT milliseconds each time that it is read. FAULT=wall maps a page FAULT_AT
 * bytes after the end of the heap, which then cannot grow past it.
 */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* The next definition of a function: the C library's, or a sanitizer's. */
#define REAL(name)                                                                                 \
    ({                                                                                             \
        static typeof(name) *real;                                                                 \
        if (!real)                                                                                 \
            real = dlsym(RTLD_NEXT, #name);                                                        \
        real;                                                                                      \
    })

static const char *fault, *fired;
static size_t fault_at, calls;

static bool is_asked(const char *kind)
{
    return fault && strcmp(fault, kind) == 0;
}

static void build_wall(void)
{
    char *wall = (char *)sbrk(0) + fault_at;

    wall += -(uintptr_t)wall % (size_t)getpagesize();
    if (mmap(wall, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0) != wall)
        abort();
}

[[gnu::constructor]] static void read_environment(void)
{
    const char *at = getenv("FAULT_AT");

    fault_at = at ? strtoul(at, nullptr, 10) : 0;
    fired = getenv("FAULT_FIRED");
    fault = getenv("FAULT");
    if (is_asked("wall"))
        build_wall();
}

static bool fails(const char *kind, int error)
{
    if (!is_asked(kind) || ++calls != fault_at)
        return false;
    if (fired)
        mknod(fired, S_IFREG | 0600, 0);
    errno = error;
    return true;
}

/* Returns false if the transfer is to fail. */
static bool hinder(const char *kind, int error, int delay, size_t *size)
{
    if (is_asked("trickle") || is_asked("interrupt"))
        *size = *size < fault_at ? *size : fault_at;
    if (is_asked("interrupt") && ++calls % 2) {
        errno = calls % 4 == 1 ? EINTR : delay;
        return false;
    }
    return !fails(kind, error);
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

void *malloc(size_t size)
{
    return fails("alloc", ENOMEM) ? nullptr : REAL(malloc)(size);
}

void *calloc(size_t count, size_t size)
{
    return fails("alloc", ENOMEM) ? nullptr : REAL(calloc)(count, size);
}

void *realloc(void *block, size_t size)
{
    return fails("alloc", ENOMEM) ? nullptr : REAL(realloc)(block, size);
}

ssize_t read(int fd, void *bytes, size_t size)
{
    return hinder("read", EIO, EAGAIN, &size) ? REAL(read)(fd, bytes, size) : -1;
}

ssize_t pread(int fd, void *bytes, size_t size, off_t offset)
{
    return hinder("read", EIO, EINTR, &size) ? REAL(pread)(fd, bytes, size, offset) : -1;
}

ssize_t write(int fd, const void *bytes, size_t size)
{
    return hinder("write", ENOSPC, EAGAIN, &size) ? REAL(write)(fd, bytes, size) : -1;
}

int close(int fd)
{
    int result = REAL(close)(fd);
    return fails("close", EIO) ? -1 : result;
}

int clock_gettime(clockid_t clock, struct timespec *now)
{
    if (!is_asked("slow"))
        return REAL(clock_gettime)(clock, now);
    long milliseconds = (long)(++calls * fault_at);
    *now = (struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000};
    return 0;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
