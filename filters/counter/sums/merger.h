/* The merge core: every input form hands its observations here, and figures gather by key. */
#ifndef COUNTER_SUMS_MERGER_H
#define COUNTER_SUMS_MERGER_H

#include "common/io/bad_records.h"
#include "filters/counter/keys/key_batch.h"
#include "filters/counter/keys/key_plan.h"
#include "filters/counter/sums/figures.h"

/* The parts of one key in the run under way, which will make one observation. */
struct run_sum {
    mp_limb_t total[TOTAL_LIMBS];
    struct figures *row; /* where that goes, once it is known */
    bool has_value, has_missing;
};

/* It starts zeroed but for the first two fields. */
struct merger {
    struct labels *labels;
    struct bad_records *bad_records;
    struct map rows; /* from keys to struct figures */

    bool sums_run; /* observations are only parts of the run under way */
    struct key_batch waiting_keys;
    scaled waiting_values[MAP_BATCH];
    struct map run_sums;
    ARRAY(struct run_sum *) run;
    struct buffer key;
};

/* Adds the waiting observations. Call it before `sums_run` changes or `rows` is read. */
void merger_flush(struct merger *merger);

static inline void merger_observe(struct merger *merger, struct key_plan *plan,
                                  const struct text *cells, scaled value)
{
    key_plan_write(plan, cells, &merger->waiting_keys.bytes);
    merger->waiting_values[merger->waiting_keys.count] = value;
    if (key_batch_end_key(&merger->waiting_keys))
        merger_flush(merger);
}

/* The figures of a key, for a form that brings its own. */
struct figures *merger_row(struct merger *merger, struct text key);

/*
 * merger_observe in two steps, for a form that can tell cheaply that it has met these labels
 * before. A target never moves, and serves for as long as `sums_run` is as it was.
 */
struct target *merger_target(struct merger *merger, struct key_plan *plan,
                             const struct text *cells);

/* The sum that a target is while `sums_run` holds, which now belongs to the run under way. */
static inline struct run_sum *merger_enlist(struct merger *merger, struct target *target)
{
    struct run_sum *sum = (struct run_sum *)target;
    if (!sum->has_value && !sum->has_missing)
        *ARRAY_PUSH(&merger->run) = sum;
    return sum;
}

static inline void merger_add(struct merger *merger, struct target *target, scaled value)
{
    if (!merger->sums_run) {
        figures_add((struct figures *)target, value);
        return;
    }
    struct run_sum *sum = merger_enlist(merger, target);
    if (value == VALUE_MISSING) {
        sum->has_missing = true;
    } else {
        sum->has_value = true;
        figures_add_to_total(sum->total, value);
    }
}

/* The same for many values at once, none of them missing. */
void merger_add_figures(struct merger *merger, struct target *target,
                        const struct figures *figures);

enum run_ending {
    RUN_MISSING_IF_ANY_PART_IS,
    RUN_MISSING_IF_EVERY_PART_IS,
    RUN_DROPPED,
};

/* Makes one observation of each sum. One that reaches 2^64 ends the program, naming `input`. */
void merger_end_run(struct merger *merger, enum run_ending ending, const struct input *input);

/* Adds one run's total to a row, with the same check. */
void merger_add_total(struct figures *row, const mp_limb_t *total, bool is_missing,
                      const struct input *input);

void merger_release(struct merger *merger);

#endif
