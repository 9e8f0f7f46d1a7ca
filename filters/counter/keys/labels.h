/* The labels that the program has met, and what the options ask of each. */
#ifndef COUNTER_KEYS_LABELS_H
#define COUNTER_KEYS_LABELS_H

#include "common/base/map.h"
#include "common/base/memory.h"
#include "common/cli/cli.h"
#include "common/io/input.h"

/* The columns that follow the labels in counter-merge's output. */
#define FIGURE_NAMES "count", "missing", "total", "min", "max", "sumsq"

enum { LABEL_LIMIT = 1000, LABEL_NAME_LIMIT = 255 };

struct label {
    struct text name;   /* in lower case */
    struct text tag;    /* see key.h */
    struct text preset; /* the value that an option gives it, or empty */
    bool is_chosen;     /* an option names it, so it is kept */
    bool is_in_use;     /* a key has had it */
};

typedef ARRAY(struct label *) label_list;

struct labels {
    bool shortens_names;
    struct label *thread, *name, *counter, *unit;
    struct text default_counter;
    label_list presets, in_use;
    struct map only; /* the names given to --by; if there are any, only chosen labels are kept */
    struct map by_name;
    struct buffer scratch;
};

void labels_init(struct labels *labels);

/* The one label with this name, in any letter case and with any blanks around it. */
struct label *labels_get(struct labels *labels, struct text name);

/* Applies the arguments of --by. */
void labels_keep_only(struct labels *labels, const cli_list *arguments);

/* Dies if `rows`, a map from keys, has some and none has a label that --by names. */
void labels_check_kept(struct labels *labels, const struct map *rows);

/* Keeps a label, and gives it this value in all observations from now on, unless it is empty. */
void labels_preset(struct labels *labels, struct label *label, struct text value);

/* Whether no label may have this name, because a figure has it. */
bool labels_is_figure(struct text name);

/* Ends the run unless the label may be a column. `input` is where it was seen, or null. */
void labels_admit(struct labels *labels, struct label *label, const struct input *input);

void labels_release(struct labels *labels);

#endif
