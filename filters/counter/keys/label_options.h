/* The options that set labels: -l and --file-labels. */
#ifndef COUNTER_KEYS_LABEL_OPTIONS_H
#define COUNTER_KEYS_LABEL_OPTIONS_H

#include "common/cli/cli.h"
#include "common/cli/pattern.h"
#include "filters/counter/keys/labels.h"

struct label_options {
    cli_list assignments;
    const char *file_expression;

    struct pattern *file_pattern;
    struct map assigned; /* the names that -l sets */
};

/* Their rows of a cli_option table. `options` starts zeroed. */
#define LABEL_OPTION(options)                                                                      \
    {'l', "label", "set a label on every observation; repeatable", "LABEL=VALUE",                  \
     .list = &(options)->assignments}
#define FILE_LABELS_OPTION(options)                                                                \
    {0, "file-labels", "set a label for each named group, matched on a file's path", "REGEX",      \
     .string = &(options)->file_expression}

/* Call it before the first input. */
void label_options_apply(struct label_options *options, struct labels *labels);

/* Call it before each input. A path that does not match ends the run. */
void label_options_enter_file(struct label_options *options, struct labels *labels,
                              const char *path);

void label_options_release(struct label_options *options);

#endif
