#include "filters/counter/stats/report/shared_labels.h"

#include "filters/counter/keys/key.h"

/* A label's first value, and how many rows have that. */
struct first_value {
    struct text value;
    size_t count;
};

void shared_labels_init(struct shared_labels *shared, const struct labels *labels,
                        void *const *rows, size_t row_count)
{
    *shared = (struct shared_labels){labels, row_count};
    for (size_t i = 0; i < row_count; i++) {
        for (struct text key = map_key(rows[i]), tag; key.length;) {
            struct text value = key_take_next(&key, &tag);
            struct first_value *first = map_get(&shared->by_tag, tag, sizeof *first, nullptr);
            first->value = first->count ? first->value : value;
            first->count += text_equals(first->value, value);
        }
    }
}

/*
 * The unit stays in the rows, as it formats their figures, and a lone row keeps a label as its
 * name.
 */
bool shared_labels_have(const struct shared_labels *shared, struct text tag)
{
    const struct labels *labels = shared->labels;
    const struct first_value *first = map_find(&shared->by_tag, tag);

    if (text_equals(tag, labels->unit->tag))
        return false;
    if (shared->row_count > 1)
        return first->count == shared->row_count;
    bool has_name = map_find(&shared->by_tag, labels->name->tag);
    return !text_equals(tag, (has_name ? labels->name : labels->counter)->tag);
}

static struct text part_of(struct shared_labels *shared, struct text key, bool is_shared)
{
    shared->key.length = 0;
    while (key.length) {
        struct text tag, value = key_take_next(&key, &tag);
        if (shared_labels_have(shared, tag) == is_shared)
            key_add(&shared->key, tag, value);
    }
    return buffer_text(&shared->key);
}

struct text shared_labels_drop(struct shared_labels *shared, struct text key)
{
    return part_of(shared, key, false);
}

void shared_labels_describe(struct shared_labels *shared, struct buffer *out, struct text key)
{
    key_describe(out, part_of(shared, key, true));
}

void shared_labels_release(struct shared_labels *shared)
{
    map_release(&shared->by_tag);
    buffer_release(&shared->key);
}
