/*
 * Reads lines of folded stacks, "root;...;leaf WEIGHT", from a filter's base and operands.
 *
 * A differential input has two weights on each line, the base's first. The stacks of a base file
 * come before all others, and have no weight in the profile.
 */
#ifndef COMMON_STACKS_FOLDED_READER_H
#define COMMON_STACKS_FOLDED_READER_H

#include "common/cli/cli.h"
#include "common/io/bad_records.h"
#include "common/stacks/comparison.h"

struct folded_options {
    struct cli_arguments arguments;
    const char *base; /* or null */
    bool normalizes;
};

/* Two rows of a cli_option table, which fill a struct folded_options. */
#define FOLDED_BASE_OPTIONS(options)                                                               \
    {0, "base", "show the change from this earlier profile", "FILE", .string = &(options)->base},  \
    {                                                                                              \
        0, "normalize", "compare shares, for recordings of a fixed duration",                      \
            .flag = &(options)->normalizes                                                         \
    }

struct folded_stack {
    struct text frames; /* never empty; padded (scan.h); see frame_list.h */
    struct weights weights;
};

struct folded_reader {
    /* `has_base` is settled by the first stack, and the totals by the last. */
    struct comparison comparison;

    const struct folded_options *options;
    struct bad_records bad_records;
    struct input input;
    size_t next_operand;
    bool is_open, is_in_base, is_differential;
    const char *first_file; /* the first that had a stack */
    struct folded_stack stack;
};

/* `options` must outlive the reader. */
void folded_reader_init(struct folded_reader *reader, const struct folded_options *options);

/* The next stack, which lasts until the next call; or null at the end, when all is closed. */
const struct folded_stack *folded_reader_next(struct folded_reader *reader);

/*
 * Ends the run if the input was empty or its base weighs 0, so call this before printing a result.
 * A filter that accepts such input calls bad_records_finish instead.
 */
void folded_reader_finish(struct folded_reader *reader);

#endif
