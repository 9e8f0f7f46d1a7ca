#include "filters/counter/sums/run_totals.h"

#include "common/io/diag.h"

/* The running total of one key within the current run. */
struct run_total {
    mp_limb_t total[TOTAL_LIMBS];
    void *next_row; /* the next observer's row for this key, once it is known */
    bool has_value, has_missing;
};

static void note_part(struct observer *parts, struct run_total *sum, bool has_value,
                      bool has_missing)
{
    if (!sum->has_value && !sum->has_missing)
        *ARRAY_PUSH(&((struct run_totals *)parts)->current) = sum;
    sum->has_value |= has_value;
    sum->has_missing |= has_missing;
}

static void add_value(struct observer *parts, void *row, scaled value)
{
    struct run_total *sum = row;

    note_part(parts, sum, value != VALUE_MISSING, value == VALUE_MISSING);
    if (value != VALUE_MISSING)
        figures_add_to_total(sum->total, value);
}

static void add_figures(struct observer *parts, void *row, const struct figures *figures)
{
    struct run_total *sum = row;

    note_part(parts, sum, figures->count, figures->missing);
    mpn_add_n(sum->total, sum->total, figures->total, TOTAL_LIMBS);
}

void run_totals_init(struct run_totals *run, struct observer *next)
{
    *run = (struct run_totals){.next = next};
    observer_init(&run->parts, sizeof(struct run_total), add_value, add_figures);
}

static void pass_on(struct observer *next, struct run_total *sum, bool is_missing,
                    const struct input *input)
{
    scaled value = VALUE_MISSING;

    if (!is_missing && !figures_total_as_value(sum->total, &value))
        diag_die_at(input->name, input->line,
                    "one run's sum for %s reaches the limit of 2^64; use a larger unit",
                    key_describe(&next->scratch, map_key(sum)));
    if (!sum->next_row)
        sum->next_row = map_get(&next->rows, map_key(sum), next->row_size, nullptr);
    next->observe(next, sum->next_row, value);
}

void run_totals_end(struct run_totals *run, enum run_ending ending, const struct input *input)
{
    observer_flush(&run->parts);
    for (size_t i = 0; i < run->current.count; i++) {
        struct run_total *sum = run->current.items[i];
        bool is_missing = ending == RUN_MISSING_IF_ANY_PART_IS ? sum->has_missing : !sum->has_value;

        if (ending != RUN_DROPPED)
            pass_on(run->next, sum, is_missing, input);
        *sum = (struct run_total){.next_row = sum->next_row};
    }
    run->current.count = 0;
}

void run_totals_release(struct run_totals *run)
{
    observer_release(&run->parts);
    free(run->current.items);
}
