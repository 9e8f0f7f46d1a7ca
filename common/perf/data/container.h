/* The container of a perf.data: its header, and the sections that the header points to. */
#ifndef COMMON_PERF_DATA_CONTAINER_H
#define COMMON_PERF_DATA_CONTAINER_H

#include "common/base/arena.h"
#include "common/io/input.h"
#include "common/io/spool.h"
#include "common/perf/data/binary.h"

#define PERF_DATA_MAGIC TEXT("PERFILE2")

enum feature {
    FEATURE_BUILD_IDS = 2,
    FEATURE_RELEASE = 4,
    FEATURE_ARCH = 6,
    FEATURE_EVENT_NAMES = 12,
    FEATURE_FOLDER = 24,
    FEATURE_SIMPLEPERF_FILES = 128,
    FEATURE_SIMPLEPERF_META = 129,
    FEATURE_SIMPLEPERF_PROTOBUF_FILES = 132,
    FEATURE_COUNT = 256
};

enum container_form {
    CONTAINER_FINISHED,
    CONTAINER_KILLED, /* perf never came to write the features, or the size of the records */
    CONTAINER_STREAM  /* pipe mode, where events and features come as records */
};

struct container {
    const char *name;
    enum container_form form;
    struct spool spool;
    struct source *source;  /* has more records after `records`, or is null */
    uint64_t size_as_given; /* before any gzip is undone */
    unsigned packing_limit; /* how many times that size it may unpack to */
    uint64_t attr_size;
    struct text bytes, attrs, records;
    struct text features[FEATURE_COUNT]; /* the data of one that is absent is null */
    struct arena arena;
};

/* No line of the input has been taken, and it outlasts the container. */
void container_open(struct container *container, struct input *input, unsigned packing_limit);

/* Opens a file of nothing but records, as perf record --threads writes beside `whole`. */
void container_open_part(struct container *part, const struct container *whole, const char *path);

/* Reads on in `source`. Returns 0 at its end. */
size_t container_read(struct container *container, char *bytes, size_t size);

/* Keeps the feature that a record of a stream brings. */
void container_add_feature(struct container *container, struct binary body);

static inline bool container_has(const struct container *container, enum feature feature)
{
    return container->features[feature].data;
}

static inline bool container_lists_symbols(const struct container *container)
{
    return container_has(container, FEATURE_SIMPLEPERF_FILES) ||
           container_has(container, FEATURE_SIMPLEPERF_PROTOBUF_FILES);
}

static inline bool container_is_simpleperf(const struct container *container)
{
    return container_lists_symbols(container) || container_has(container, FEATURE_SIMPLEPERF_META);
}

/* Takes an offset and a size off `fields`, and returns that part of the file. */
struct text container_take_section(const struct container *container, struct binary *fields,
                                   const char *what);

/* The text of a feature that is one string, or an empty one. */
struct text container_string(const struct container *container, enum feature feature);

/* Ends the run if gzip or zstd has given far more than any recording packs into such a file. */
void container_limit_unpacking(const struct container *container, uint64_t unpacked);

[[noreturn]] void container_die_joined(const char *name);

void container_close(struct container *container);

#endif
