/* The records of a perf.data in the order of the file, with those that zstd packed among them. */
#ifndef COMMON_PERF_DATA_RECORDS_H
#define COMMON_PERF_DATA_RECORDS_H

#include <linux/perf_event.h>

#include "common/perf/data/container.h"

/* These are the types that the tools add to the kernel's PERF_RECORD_ ones. */
enum { RECORD_AUXTRACE = 71, RECORD_COMPRESSED = 81 };
enum { RECORD_FIRST_OF_SIMPLEPERF = 32768, RECORD_EVENT_IDS = 32774 };

struct record {
    uint32_t type;
    uint16_t misc;
    struct binary body;
};

/* Bytes that are cut into records as they come. */
struct record_stream {
    struct text rest;
    struct buffer bytes; /* holds `rest`, unless that lies in the file */
    uint64_t to_skip;
};

struct records {
    struct container *container;
    struct progress progress;
    struct record_stream plain, unpacked;
    struct ZSTD_DCtx_s *zstd;
    struct text packed; /* what zstd has yet to see of the latest record */
    bool zstd_has_more, is_in_frame;
    uint64_t unpacked_size;
};

static inline bool record_is_of_kernel(const struct record *record)
{
    return (record->misc & PERF_RECORD_MISC_CPUMODE_MASK) == PERF_RECORD_MISC_KERNEL;
}

void records_init(struct records *records, struct container *container);

/* The record lasts until the next. Returns false at the end, having freed everything. */
bool records_next(struct records *records, struct record *record);

#endif
