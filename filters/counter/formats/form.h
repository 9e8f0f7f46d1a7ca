/* A form of input, and the choice of one from a program's table of them. */
#ifndef COUNTER_FORMATS_FORM_H
#define COUNTER_FORMATS_FORM_H

#include "filters/counter/formats/reading.h"

enum form_fit {
    FIT_NONE,
    FIT_DOUBTFUL, /* a log may begin so too */
    FIT_SURE,
};

/* The start of an input, from its first line that is neither blank nor a comment. */
struct head {
    struct text first; /* without trailing blanks */
    struct text lines;
};

/* A form is known in one way: by its head, by the start of its JSON, or by any line of a log. */
struct form {
    const char *name; /* or null, if it cannot be chosen; such forms come last in a table */
    enum form_fit (*recognises)(const struct reading *reading, struct head head);
    bool (*recognises_json)(struct text start);
    bool (*recognises_line)(struct text line); /* which is not empty, and has no trailing blanks */
    void (*read)(struct reading *reading);
    bool reads_comments; /* else those at the start are taken before `read` */
};

/* What a program reads. */
struct form_table {
    const struct form *const *forms; /* in the order in which they are tried; ends in null */
    const struct form *for_comments; /* reads an input that has nothing else; may be null */
    const char *advice; /* for input of no known form; if null, the message lists the forms */
    const struct form *const *imported; /* forms that are left to counter-import; may be null */
};

enum { FORM_UNCHOSEN = -1 };

/* Fills `names`, for the option that gives form_read its index. They end in null. */
void form_list_names(const struct form *const *forms, const char **names);

/* Reads a whole input in the form with that index, or else in the one that its content shows. */
void form_read(struct reading *reading, struct input *input, const struct form_table *table,
               int chosen);

/*
 * For a reader of a doubtful form that meets a bad line: if that is a log's, the form was wrongly
 * guessed, and the run ends even under --skip-bad.
 */
void form_refuse_late_log(const struct reading *reading, struct text line);

#endif
