/* A sample of a profile, as both the text of perf script and a perf.data give it. */
#ifndef COMMON_PERF_SAMPLE_H
#define COMMON_PERF_SAMPLE_H

#include "common/base/arena.h"
#include "common/base/memory.h"

constexpr int64_t PERF_NO_ID = INT64_MIN;

/* A text is empty if it is not known. */
struct perf_frame {
    struct text symbol; /* possibly mangled */
    struct text dso;    /* without " (deleted)" */
    struct text source; /* file:line */
    uint64_t address;
    uint64_t offset; /* from the symbol's start */
    bool has_offset;
    bool has_dso; /* false if perf script left that field out */
    bool is_inlined;

    /* Samples share frames, so their user may keep here what it has worked out. Null at first. */
    void *memo;
};

/* A sample lasts until the next one is read. */
struct perf_sample {
    struct text event, comm;           /* empty if not known */
    int64_t pid, tid;                  /* or PERF_NO_ID */
    uint64_t weight;                   /* the period, or 1 */
    ARRAY(struct perf_frame *) frames; /* leaf first */
    struct arena *memos;               /* memory that lasts as long as the frames do */
};

#endif
