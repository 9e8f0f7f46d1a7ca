#include "common/io/spool.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/io/diag.h"
#include "common/io/output.h"

enum { MOST_IN_MEMORY = 24 * 1024 * 1024, PIECE_SIZE = 256 * 1024 };

struct spool spool_of_file(int fd, uint64_t size, const char *name)
{
    return (struct spool){.has_file = true, fd, name, size};
}

static void open_file(struct spool *spool)
{
    const char *folder = getenv("TMPDIR");
    struct buffer path = {};

    folder = folder && *folder ? folder : "/tmp";
    buffer_printf(&path, "%s/%s.XXXXXX", folder, console_program());
    spool->fd = mkstemp(path.data);
    if (spool->fd < 0 || unlink(path.data) < 0)
        diag_die("cannot make a temporary file in %s: %s; set TMPDIR", folder, strerror(errno));
    spool->has_file = true;
    spool->name = "a temporary file in TMPDIR";
    buffer_release(&path);
}

static void store_tail(struct spool *spool)
{
    if (!spool->has_file)
        open_file(spool);
    output_write_fd(spool->fd, buffer_text(&spool->tail), spool->name);
    bool is_first = !spool->stored;
    spool->stored += spool->tail.length;
    spool->tail.length = 0;
    /* From now on the tail stays small. */
    if (is_first)
        buffer_release(&spool->tail);
}

struct extent spool_add(struct spool *spool, struct text text)
{
    struct extent place = {spool_size(spool), text.length};
    size_t most_in_memory = spool->is_frugal ? MOST_IN_MEMORY / 2 : MOST_IN_MEMORY;

    /* Once there is a file, small writes stay in the cache. */
    if (spool->tail.length + text.length > (spool->stored ? PIECE_SIZE : most_in_memory))
        store_tail(spool);
    buffer_add(&spool->tail, text);
    return place;
}

static void read_stored(const struct spool *spool, struct extent extent, struct buffer *out)
{
    while (extent.length) {
        ssize_t count = pread(spool->fd, buffer_reserve(out, extent.length), extent.length,
                              (off_t)extent.start);
        if (count < 0 && errno == EINTR)
            continue;
        if (count <= 0)
            diag_die("cannot read %s: %s", spool->name, count ? strerror(errno) : "it has shrunk");
        out->length += (size_t)count;
        extent = (struct extent){extent.start + count, extent.length - count};
    }
}

struct extent extent_take_piece(struct extent *rest)
{
    struct extent piece = {rest->start, MIN(rest->length, PIECE_SIZE)};

    *rest = (struct extent){rest->start + piece.length, rest->length - piece.length};
    return piece;
}

static struct text view_tail(const struct spool *spool, uint64_t start, uint64_t length)
{
    return (struct text){buffer_text(&spool->tail).data + (start - spool->stored), length};
}

void spool_copy(const struct spool *spool, struct extent extent, struct buffer *out)
{
    uint64_t tail_start = MAX(extent.start, spool->stored);
    uint64_t in_file = MIN(extent.length, tail_start - extent.start);

    read_stored(spool, (struct extent){extent.start, in_file}, out);
    buffer_add(out, view_tail(spool, tail_start, extent.length - in_file));
}

struct text spool_view(const struct spool *spool, struct extent extent, struct buffer *scratch)
{
    if (extent.start >= spool->stored)
        return view_tail(spool, extent.start, extent.length);
    scratch->length = 0;
    spool_copy(spool, extent, scratch);
    return buffer_text(scratch);
}

static void die_of_bus_error(int)
{
    console_die("cannot read a file: it has shrunk, or its disk has failed");
}

/* Mapping a file over itself frees its pages and their tables at once. */
static void map_file(struct spool *spool)
{
    spool->mapped = mmap(spool->mapped, spool->stored, PROT_READ,
                         MAP_PRIVATE | (spool->mapped ? MAP_FIXED : 0), spool->fd, 0);
    if (spool->mapped == MAP_FAILED)
        diag_die("cannot map %s into memory: %s", spool->name, strerror(errno));
}

void spool_map(struct spool *spool)
{
    store_tail(spool);
    buffer_release(&spool->tail);
    sigaction(SIGBUS, &(struct sigaction){.sa_handler = die_of_bus_error}, nullptr);
    map_file(spool);
}

void spool_drop_pages(struct spool *spool)
{
    if (spool->mapped)
        map_file(spool);
}

static void unmap_file(struct spool *spool)
{
    if (spool->mapped)
        munmap(spool->mapped, spool->stored);
    spool->mapped = nullptr;
}

void spool_clear(struct spool *spool)
{
    unmap_file(spool);
    if (spool->stored && lseek(spool->fd, 0, SEEK_SET) < 0)
        diag_die("cannot rewind %s: %s", spool->name, strerror(errno));
    spool->stored = spool->tail.length = 0;
}

void spool_release(struct spool *spool)
{
    unmap_file(spool);
    if (spool->has_file)
        close(spool->fd);
    buffer_release(&spool->tail);
}
