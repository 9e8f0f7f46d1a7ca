/* The records of a perf.data, in order, with those that zstd packed among them. */
#ifndef CFG_SIMPLEPERF_PERF_RECORDS_H
#define CFG_SIMPLEPERF_PERF_RECORDS_H

#include "filters/cfg/simpleperf/perf_data.h"

enum perf_record_type {
    RECORD_MMAP = 1,
    RECORD_FORK = 7,
    RECORD_SAMPLE = 9,
    RECORD_MMAP2 = 10,
    RECORD_EVENT_IDS = 32774,
};

struct perf_record {
    uint32_t type;
    bool is_kernel;
    struct binary body;
};

/* Bytes that are cut into records as they come. */
struct record_stream {
    struct buffer bytes;
    size_t taken;
    uint64_t to_skip;
};

struct perf_records {
    const struct perf_data *data;
    struct extent unread;
    struct progress progress;

    struct record_stream plain, unpacked;
    struct ZSTD_DCtx_s *zstd;
    struct text packed; /* what zstd has yet to see of the latest record */
    bool zstd_has_more, is_in_frame;
    uint64_t unpacked_size;
};

static inline struct perf_records perf_records_of(const struct perf_data *data)
{
    return (struct perf_records){data, data->records, {data->records.length}};
}

/* The record lasts until the next. Returns false at the end, having freed everything. */
bool perf_records_next(struct perf_records *records, struct perf_record *record);

#endif
