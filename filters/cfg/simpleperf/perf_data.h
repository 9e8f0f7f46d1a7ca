/* The container of a perf.data: its header, and the sections that the header points to. */
#ifndef CFG_SIMPLEPERF_PERF_DATA_H
#define CFG_SIMPLEPERF_PERF_DATA_H

#include "common/io/input.h"
#include "common/io/spool.h"
#include "filters/cfg/simpleperf/binary.h"

enum { PERF_DATA_FEATURE_COUNT = 256 };

/* Every extent here lies within the file. */
struct perf_data {
    const char *name;
    struct spool bytes;
    uint64_t size_as_given; /* before any gzip is undone */
    uint64_t attr_size;
    struct extent attrs, records;
    struct extent features[PERF_DATA_FEATURE_COUNT];
    bool has_feature[PERF_DATA_FEATURE_COUNT];
};

/* Reads the rest of the input, of which no line has been taken. Release `bytes` afterwards. */
void perf_data_open(struct perf_data *data, struct input *input);

/* Takes an offset and a size off `fields`, and checks them against the file. */
struct extent perf_data_take_extent(const struct perf_data *data, struct binary *fields,
                                    const char *what);

struct binary perf_data_view(const struct perf_data *data, struct extent extent, const char *what,
                             struct buffer *scratch);

/* Ends the run if gzip or zstd has given far more than any recording packs into such a file. */
void perf_data_limit_unpacking(const struct perf_data *data, uint64_t unpacked);

#endif
