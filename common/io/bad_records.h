/* The one rule for malformed records: end the run, or skip them and say so once. */
#ifndef COMMON_IO_BAD_RECORDS_H
#define COMMON_IO_BAD_RECORDS_H

#include "common/io/diag.h"
#include "common/io/input.h"

/* One of these serves all the inputs of a run. */
struct bad_records {
    bool skip_bad;
    uint64_t good_count; /* the caller counts the records that it accepts */
    uint64_t skipped, cut;
    struct buffer first_skipped, first_cut;
};

static inline struct bad_records bad_records_new(bool skip_bad)
{
    return (struct bad_records){.skip_bad = skip_bad};
}

/*
 * Reports a malformed record. This returns, and the caller drops the record, only under --skip-bad
 * or if it is `cut`: the last of its file, with no newline after it.
 */
DIAG_PRINTF(5)
void bad_records_reject_at(struct bad_records *bad_records, const char *file, uint64_t line,
                           bool cut, const char *format, ...);

/* The same for the record that was last taken from `input`. A format and its arguments follow. */
#define bad_records_reject(bad_records, input, line, ...)                                          \
    bad_records_reject_at(bad_records, (input)->name, line, input_is_cut(input), __VA_ARGS__)

/* Call it before any result is printed. Warns of what was dropped, or dies if all was. */
void bad_records_finish(struct bad_records *bad_records);

/* The same for a filter that ends a pipe, where no record at all means a failure upstream. */
void bad_records_finish_nonempty(struct bad_records *bad_records);

#endif
