/*
 * How one layout of cells becomes a key. The options are consulted once, when the plan is made,
 * so that a row costs little more than a copy of its labels.
 */
#ifndef COUNTER_KEYS_KEY_PLAN_H
#define COUNTER_KEYS_KEY_PLAN_H

#include "filters/counter/keys/key.h"
#include "filters/counter/keys/labels.h"
#include "filters/counter/keys/short_name.h"

struct key_step {
    struct label *label;
    struct text tag;
    size_t cell;
    bool has_cell;
    bool is_plain; /* a cell that is not empty goes into the key as it is */
};

struct key_plan {
    struct labels *labels;
    const struct input *input; /* for messages */
    bool keeps_thread;         /* even if no option names it */
    ARRAY(struct key_step) steps;
    struct name_shortener shortener;
};

void key_plan_init(struct key_plan *plan, struct labels *labels, const struct input *input);

/* To make a plan: clear it, add the cells that are labels, and finish it. */
void key_plan_clear(struct key_plan *plan);
void key_plan_add(struct key_plan *plan, struct label *label, size_t cell);
void key_plan_finish(struct key_plan *plan);

/* For key_plan_write: the value that a step puts into the key, or empty text. */
struct text key_plan_resolve(struct key_plan *plan, struct key_step *step, struct text cell);

/* Appends the key of a row of padded cells. A label that the options forbid ends the run. */
static inline void key_plan_write(struct key_plan *plan, const struct text *cells,
                                  struct buffer *key)
{
    struct key_step *step = plan->steps.items, *end = step + plan->steps.count;

    for (; step < end; step++) {
        struct text value = step->has_cell ? cells[step->cell] : step->label->preset;
        if (!step->is_plain || !value.length)
            value = key_plan_resolve(plan, step, value);
        if (value.length)
            key_add(key, step->tag, value);
    }
}

void key_plan_release(struct key_plan *plan);

#endif
