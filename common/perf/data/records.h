/* The records of a perf.data in the order of the file, unpacked and joined where need be. */
#ifndef COMMON_PERF_DATA_RECORDS_H
#define COMMON_PERF_DATA_RECORDS_H

#include <linux/perf_event.h>

#include "common/perf/data/container.h"

/* These are the types beyond the PERF_RECORD_ ones of <linux/perf_event.h>. */
enum record_type {
    RECORD_DEFERRED_CHAIN = 22,
    RECORD_FIRST_OF_PERF = 64,
    RECORD_ATTR = 64,
    RECORD_TRACING_DATA = 66,
    RECORD_BUILD_ID = 67,
    RECORD_FINISHED_ROUND = 68,
    RECORD_AUXTRACE = 71,
    RECORD_EVENT_UPDATE = 78,
    RECORD_FEATURE = 80,
    RECORD_COMPRESSED = 81,
    RECORD_COMPRESSED_PADDED = 83,
    RECORD_FIRST_OF_SIMPLEPERF = 32768,
    RECORD_SPLIT = 32772,
    RECORD_SPLIT_END = 32773,
    RECORD_EVENT_IDS = 32774,
};

enum { RECORD_HEADER_SIZE = sizeof(struct perf_event_header) };

struct record {
    uint32_t type;
    uint16_t misc;
    struct binary body; /* the header lies right before it */
    struct spool *home; /* has the record in its view, or is null if that lasts only a while */
};

/* Bytes that are cut into records as they come. */
struct record_stream {
    struct text rest;
    struct buffer bytes; /* holds `rest`, unless that lies in the container */
    uint64_t to_skip;
};

struct records {
    struct container *container;
    struct record_stream plain, unpacked, joined;
    struct ZSTD_DCtx_s *zstd;
    struct text packed; /* what zstd has yet to see of the latest record */
    bool zstd_has_more, is_in_frame;
    bool was_full; /* the latest compressed record had no room for more */
    uint64_t unpacked_size;
};

static inline unsigned record_cpu_mode(const struct record *record)
{
    return record->misc & PERF_RECORD_MISC_CPUMODE_MASK;
}

/* Gets the record that starts `bytes`, which is whole and is not one of simpleperf's own. */
static inline void record_load(struct record *record, const char *bytes, const char *file)
{
    struct perf_event_header header;

    memcpy(&header, bytes, sizeof header);
    record->type = header.type;
    record->misc = header.misc;
    record->body.rest = (struct text){bytes + sizeof header, header.size - sizeof header};
    record->body.file = file;
    record->body.what = "a record";
    record->home = nullptr;
}

void records_init(struct records *records, struct container *container);

/* The record lasts until the next. Returns false at the end, having freed everything. */
bool records_next(struct records *records, struct record *record);

#endif
