/* Samples from the text that `perf script` prints. */
#ifndef COMMON_PERF_PERF_SCRIPT_H
#define COMMON_PERF_PERF_SCRIPT_H

#include "common/base/map.h"
#include "common/io/bad_records.h"
#include "common/perf/perf_line.h"

/* One of these serves all the inputs of a run. Only `line` is for its user to read. */
struct perf_script {
    uint64_t line; /* where the latest sample began */
    struct perf_sample sample;
    struct text period;
    struct bad_records bad_records;
    struct map cache; /* frame lines repeat, so each is parsed once and kept until room runs out */

    struct perf_header next_header; /* the one that ended the last sample */
    bool has_next_header;
    struct buffer header_lines[2], key;
    unsigned spare_line;
    bool last_frame_had_dso, last_frame_was_payload;

    uint64_t stray_lines;
    struct buffer first_stray;
};

void perf_script_init(struct perf_script *script, bool skip_bad);

/* The next good sample, or NULL at the input's end. */
const struct perf_sample *perf_script_next(struct perf_script *script, struct input *input);

/* Warns of stray lines and bad samples, or dies if there was nothing else; then frees. */
void perf_script_finish(struct perf_script *script);

#endif
