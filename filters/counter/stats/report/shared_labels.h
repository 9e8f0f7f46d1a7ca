/* The labels that all rows have in common, which people need to read only once, in a heading. */
#ifndef COUNTER_STATS_REPORT_SHARED_LABELS_H
#define COUNTER_STATS_REPORT_SHARED_LABELS_H

#include "filters/counter/keys/labels.h"

struct shared_labels {
    const struct labels *labels;
    size_t row_count;
    struct map by_tag; /* it has every label of the rows */
    struct buffer key;
};

/* `rows` are values of a map whose keys are those of key.h. */
void shared_labels_init(struct shared_labels *shared, const struct labels *labels,
                        void *const *rows, size_t row_count);

/* Whether the label with this tag, which some row has, belongs in the heading. */
bool shared_labels_have(const struct shared_labels *shared, struct text tag);

/* A key without the shared labels. It lasts until the next call. */
struct text shared_labels_drop(struct shared_labels *shared, struct text key);

/* Makes `out` the shared labels of any row's key, as "config=new counter=time". */
void shared_labels_describe(struct shared_labels *shared, struct buffer *out, struct text key);

void shared_labels_release(struct shared_labels *shared);

#endif
