/* The one rule for malformed records: end the run, or skip them and say so once. */
#ifndef COMMON_TALLY_H
#define COMMON_TALLY_H

#include "common/diag.h"
#include "common/input.h"

/* It starts zeroed but for `skip_bad`, and serves all the inputs of a run. */
struct tally {
    bool skip_bad;
    uint64_t good; /* the caller counts these */
    uint64_t skipped, cut;
    struct buffer first_skipped, first_cut;
};

/*
 * Reports a malformed record. This returns, and the caller drops the record, only under --skip-bad
 * or if it is `cut`: the last of its file, with no newline after it.
 */
DIAG_PRINTF(5)
void tally_reject_at(struct tally *tally, const char *file, uint64_t line, bool cut,
                     const char *format, ...);

/* The same for the record that was last taken from `input`. A format and its arguments follow. */
#define tally_reject(tally, input, line, ...)                                                      \
    tally_reject_at(tally, (input)->name, line, input_is_cut(input), __VA_ARGS__)

/* Call it before any result is printed. Warns of what was dropped, or dies if all was. */
void tally_finish(struct tally *tally);

/* The same for a filter that ends a pipe, where no record at all means a failure upstream. */
void tally_finish_nonempty(struct tally *tally);

#endif
