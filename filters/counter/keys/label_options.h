/* What counter-merge's options do to labels: --by keeps them; -l and --file-labels set them. */
#ifndef COUNTER_KEYS_LABEL_OPTIONS_H
#define COUNTER_KEYS_LABEL_OPTIONS_H

#include "common/cli/cli.h"
#include "common/cli/pattern.h"
#include "filters/counter/keys/labels.h"

/* It starts zeroed, and the command line fills the first three fields. */
struct label_options {
    cli_list by, assignments;
    const char *file_expression;

    struct map kept;
    struct pattern *file_pattern;
    struct map assigned; /* the names that -l sets */
};

/* Call it before the first input. */
void label_options_apply(struct label_options *options, struct labels *labels);

/* Call it before each input. A path that does not match ends the run. */
void label_options_enter_file(struct label_options *options, struct labels *labels,
                              const char *path);

/* Ends the run if there are rows, and none has a label that --by names. */
void label_options_check(const struct label_options *options, struct labels *labels,
                         const struct map *rows);

void label_options_release(struct label_options *options);

#endif
