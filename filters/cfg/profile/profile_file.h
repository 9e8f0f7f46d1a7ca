/* The three kinds of profile, each with a reader of its own. */
#ifndef CFG_PROFILE_PROFILE_FILE_H
#define CFG_PROFILE_PROFILE_FILE_H

#include "common/io/bad_records.h"
#include "filters/cfg/profile/profile.h"

/* Adds a file of any kind. `name` must outlive the profile. */
void profile_file_read(struct profile *profile, const char *name, bool skip_bad);

/* Rows of event, count, offset, symbol and perhaps dso. Each reader reports its bad records. */
void profile_tsv_read(struct profile *profile, struct input *input,
                      struct bad_records *bad_records);

/* Whether a file is such rows, if this is its first row or a comment above that. */
bool profile_tsv_starts(struct text line);

/* The text of perf script. */
void profile_script_read(struct profile *profile, struct input *input, bool skip_bad);

/* The perf.data of simpleperf, from which no line has been taken. */
void profile_simpleperf_read(struct profile *profile, struct input *input);

#endif
