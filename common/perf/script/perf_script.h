/* Samples from the text that `perf script` prints. */
#ifndef COMMON_PERF_SCRIPT_PERF_SCRIPT_H
#define COMMON_PERF_SCRIPT_PERF_SCRIPT_H

#include "common/io/bad_records.h"
#include "common/perf/script/frame_cache.h"
#include "common/perf/script/header_line.h"

/* One of these serves all the inputs of a run. Only `line` is for its user to read. */
struct perf_script {
    uint64_t line; /* where the latest sample began */
    struct perf_sample sample;
    struct frame_cache cache;
    struct bad_records bad_records;

    /* The sample's header and the next one. Each has a copy of its line, as the input moves on. */
    struct kept_header {
        struct header_line fields;
        struct buffer line;
    } headers[2], *header, *next_header;
    bool has_next_header;

    /* What the text has been like so far, which shows whether its last line is whole. */
    bool last_frame_had_dso, last_frame_was_on_header;

    uint64_t stray_lines;
    struct buffer first_stray;
};

void perf_script_init(struct perf_script *script, bool skip_bad);

/* The next good sample, or null at the input's end. */
const struct perf_sample *perf_script_next(struct perf_script *script, struct input *input);

/* Warns of stray lines and bad samples, or dies if there was nothing else; then frees. */
void perf_script_finish(struct perf_script *script);

#endif
