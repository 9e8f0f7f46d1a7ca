/* Bytes that are kept for later: in memory while they are few, else in a file that has no name. */
#ifndef COMMON_IO_SPOOL_H
#define COMMON_IO_SPOOL_H

#include "common/base/buffer.h"

struct extent {
    uint64_t start, length;
};

/* A zeroed spool is empty. */
struct spool {
    bool has_file;
    int fd;
    const char *name;   /* of the file, for messages */
    uint64_t stored;    /* how many of the first bytes are in the file */
    struct buffer tail; /* the others */
    void *mapped;       /* the file, after spool_view_all */
    bool is_frugal; /* set it to keep half as many bytes in memory, where other spools are in use */
};

/* A spool of all that a regular file holds. It takes `fd` over. */
struct spool spool_of_file(int fd, uint64_t size, const char *name);

static inline uint64_t spool_size(const struct spool *spool)
{
    return spool->stored + spool->tail.length;
}

/* Returns where the text now is. */
struct extent spool_add(struct spool *spool, struct text text);

/* Takes a piece of a handy size off `rest`. */
struct extent extent_take_piece(struct extent *rest);

/* Appends bytes that the spool has to `out`. */
void spool_copy(const struct spool *spool, struct extent extent, struct buffer *out);

/* Shows them, as padded text that lasts until the spool or `scratch` changes. */
struct text spool_view(const struct spool *spool, struct extent extent, struct buffer *scratch);

/* The slow path of spool_view_all. */
void spool_map(struct spool *spool);

/* Shows all the bytes, without padding. Nothing may be added until the spool is cleared. */
static inline struct text spool_view_all(struct spool *spool)
{
    if (!spool->stored)
        return buffer_text(&spool->tail);
    if (!spool->mapped)
        spool_map(spool);
    return (struct text){spool->mapped, spool->stored};
}

/* Gives back the memory that reading such a view has taken. The view stays good. */
void spool_drop_pages(struct spool *spool);

/* Forgets the bytes, and keeps the room. */
void spool_clear(struct spool *spool);

void spool_release(struct spool *spool);

#endif
