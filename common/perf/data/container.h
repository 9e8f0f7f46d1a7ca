/* The container of a perf.data: its header, and the sections that the header points to. */
#ifndef COMMON_PERF_DATA_CONTAINER_H
#define COMMON_PERF_DATA_CONTAINER_H

#include "common/io/input.h"
#include "common/io/spool.h"
#include "common/perf/data/binary.h"

#define PERF_DATA_MAGIC TEXT("PERFILE2")

enum feature {
    FEATURE_ARCH = 6,
    FEATURE_SIMPLEPERF_FILES = 128,
    FEATURE_SIMPLEPERF_META = 129,
    FEATURE_SIMPLEPERF_PROTOBUF_FILES = 132,
    FEATURE_COUNT = 256
};

struct container {
    const char *name;
    struct spool spool;
    uint64_t size_as_given; /* before any gzip is undone */
    uint64_t attr_size;
    struct text bytes, attrs, records;
    struct text features[FEATURE_COUNT]; /* the data of one that is absent is NULL */
};

/* Takes all of an input from which no line has been taken. Release `spool` afterwards. */
void container_open(struct container *container, struct input *input);

/* Takes an offset and a size off `fields`, and returns that part of the file. */
struct text container_take_section(const struct container *container, struct binary *fields,
                                   const char *what);

/* The text of a feature that is one string, or an empty one. */
struct text container_string(const struct container *container, enum feature feature);

/* Ends the run if gzip or zstd has given far more than any recording packs into such a file. */
void container_limit_unpacking(const struct container *container, uint64_t unpacked);

#endif
