#include "common/io/source.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/io/diag.h"

enum { PIPE_SIZE = 1024 * 1024, GZIP_ONLY = 16 };

/* Built on inflate, because gzread drops whatever follows the last member without a word. */
struct gunzip {
    z_stream stream;
    bool between_members;
    unsigned char packed[64 * 1024];
};

[[noreturn]] static void die_of_errno(const struct source *source, const char *action)
{
    diag_die("%s: cannot %s: %s", source->name, action, strerror(errno));
}

static size_t read_raw(struct source *source, void *bytes, size_t size)
{
    ssize_t count;
    while ((count = read(source->fd, bytes, size)) < 0) {
        if (errno == EAGAIN)
            poll(&(struct pollfd){source->fd, POLLIN, 0}, 1, -1);
        else if (errno != EINTR)
            die_of_errno(source, "read");
    }
    progress_advance(&source->progress, (uint64_t)count);
    return (size_t)count;
}

static void inflate_some(struct source *source)
{
    struct gunzip *gunzip = source->gunzip;
    z_stream *stream = &gunzip->stream;

    /* Tape blocks and some archivers pad the file with zeros. */
    if (gunzip->between_members && *stream->next_in == 0) {
        stream->next_in++;
        stream->avail_in--;
        return;
    }
    int status = inflate(stream, Z_NO_FLUSH);
    gunzip->between_members = status == Z_STREAM_END;
    if (status == Z_STREAM_END)
        inflateReset(stream);
    else if (status == Z_MEM_ERROR)
        memory_die();
    else if (status != Z_OK)
        diag_die("%s: damaged, or not gzip throughout: %s", source->name, stream->msg);
}

static size_t read_unpacked(struct source *source, char *bytes, size_t size)
{
    struct gunzip *gunzip = source->gunzip;
    z_stream *stream = &gunzip->stream;

    stream->next_out = (unsigned char *)bytes;
    stream->avail_out = (unsigned)size;
    while (stream->avail_out == size) {
        if (!stream->avail_in) {
            stream->next_in = gunzip->packed;
            stream->avail_in = (unsigned)read_raw(source, gunzip->packed, sizeof gunzip->packed);
        }
        if (stream->avail_in)
            inflate_some(source);
        else if (gunzip->between_members)
            break;
        else
            diag_die("%s: the gzip stream is cut short", source->name);
    }
    return size - stream->avail_out;
}

void source_open(struct source *source, const char *name)
{
    struct stat status;

    *source = (struct source){.name = name};
    source->fd = strcmp(name, "-") == 0 ? dup(STDIN_FILENO) : open(name, O_RDONLY);
    if (source->fd < 0 || fstat(source->fd, &status) < 0)
        die_of_errno(source, "open");
    if (text_ends_with(text_from(name), TEXT(".gz"))) {
        source->gunzip = memory_new(1, sizeof *source->gunzip);
        if (inflateInit2(&source->gunzip->stream, MAX_WBITS + GZIP_ONLY) != Z_OK)
            memory_die();
    }
    if (S_ISREG(status.st_mode)) {
        source->progress.total = (uint64_t)status.st_size;
        source->is_whole_file = !source->gunzip && lseek(source->fd, 0, SEEK_CUR) == 0;
    }
    /* A deeper pipe lets the writer work while we do. If it is refused, only speed is lost. */
    if (S_ISFIFO(status.st_mode))
        fcntl(source->fd, F_SETPIPE_SZ, PIPE_SIZE);
}

size_t source_read(struct source *source, char *bytes, size_t size)
{
    return source->gunzip ? read_unpacked(source, bytes, size) : read_raw(source, bytes, size);
}

void source_close(struct source *source)
{
    console_make_way(STDERR_FILENO);
    if (source->gunzip)
        inflateEnd(&source->gunzip->stream);
    free(source->gunzip);
    close(source->fd);
}
