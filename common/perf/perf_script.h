/* Samples from the text that `perf script` prints. */
#ifndef COMMON_PERF_PERF_SCRIPT_H
#define COMMON_PERF_PERF_SCRIPT_H

#include "common/base/map.h"
#include "common/base/memory.h"
#include "common/io/bad_records.h"
#include "common/perf/perf_line.h"

/* All of it lasts until the next sample is read. */
struct perf_sample {
    struct perf_header header;
    uint64_t weight; /* the period, or 1 */
    uint64_t line;
    ARRAY(struct perf_frame *) frames; /* leaf first */
};

/* It starts zeroed but for `bad_records`, and serves one input after another. */
struct perf_script {
    struct bad_records *bad_records;
    struct perf_sample sample;

    /*
     * Frame lines repeat, so each is parsed once and kept here, until the cache is emptied for
     * room. A frame's `memo` starts as NULL, and may point to what the caller has worked out for
     * it; allocate that from cache.arena.
     */
    struct map cache;

    struct perf_header next_header; /* the one that ended the last sample */
    bool has_next_header;
    struct buffer header_lines[2], key;
    unsigned spare_line;
    bool last_frame_had_dso, last_frame_was_payload;

    uint64_t stray_lines;
    struct buffer first_stray;
};

/* The next good sample, or NULL at the input's end. Good and bad ones are counted. */
const struct perf_sample *perf_script_next(struct perf_script *script, struct input *input);

/* Warns of stray lines, or dies if there was nothing else; then frees. Call bad_records_finish
 * first. */
void perf_script_finish(struct perf_script *script);

#endif
