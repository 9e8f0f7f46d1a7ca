/* Runs a filter inside a libFuzzer target, as often as need be, though its errors end in exit(). */
#ifndef TESTS_SUPPORT_FUZZ_HARNESS_H
#define TESTS_SUPPORT_FUZZ_HARNESS_H

#include "common/base/text.h"

/* The build renames each filter's main, so a target declares: filter_main fold_opmap_main; */
typedef int filter_main(int argc, char **argv);

/* Each target defines this. */
void fuzz(struct text input);

/*
 * Runs a filter on `input` as stdin, with blank-separated `arguments`. Besides what the sanitizers
 * catch, it is a finding if the filter leaks, fails in silence, or gives another result when the
 * input comes in small pieces. Input that starts as gzip does is given as a .gz operand. Returns
 * whether the filter succeeded.
 */
bool fuzz_filter(filter_main *filter, const char *arguments, struct text input);

/* For a filter that takes a second input: fills the file that FUZZ_SIDE_FILE names. */
#define FUZZ_SIDE_FILE "/dev/fd/99"
void fuzz_set_side_file(struct text contents);

/* What the last filter printed. It lasts until the next has run, and may be its input. */
struct text fuzz_output(void);

/* A finding unless `holds`. */
void fuzz_require(bool holds, const char *promise);

#endif
