#include "filters/counter/sums/merger.h"

static struct map *targets_of(struct merger *merger, size_t *size)
{
    *size = merger->sums_run ? sizeof(struct run_sum) : sizeof(struct figures);
    return merger->sums_run ? &merger->run_sums : &merger->rows;
}

void merger_flush(struct merger *merger)
{
    size_t size;
    struct map *targets = targets_of(merger, &size);
    void *found[MAP_BATCH];
    size_t count = key_batch_get(&merger->waiting_keys, targets, size, found);

    for (size_t i = 0; i < count; i++)
        merger_add(merger, found[i], merger->waiting_values[i]);
}

struct figures *merger_row(struct merger *merger, struct text key)
{
    return map_get(&merger->rows, key, sizeof(struct figures), NULL);
}

struct target *merger_target(struct merger *merger, struct key_plan *plan, const struct text *cells)
{
    size_t size;
    struct map *targets = targets_of(merger, &size);

    merger->key.length = 0;
    key_plan_write(plan, cells, &merger->key);
    return map_get(targets, buffer_text(&merger->key), size, NULL);
}

void merger_add_figures(struct merger *merger, struct target *target, const struct figures *figures)
{
    if (!merger->sums_run) {
        figures_merge((struct figures *)target, figures);
        return;
    }
    struct run_sum *sum = merger_enlist(merger, target);
    sum->has_value = true;
    mpn_add_n(sum->total, sum->total, figures->total, TOTAL_LIMBS);
}

void merger_add_total(struct figures *row, const mp_limb_t *total, bool is_missing,
                      const struct input *input)
{
    scaled value = VALUE_MISSING;

    if (!is_missing && !figures_total_as_value(total, &value))
        diag_die_at(input->name, input->line,
                    "one run's sum for %s reaches the limit of 2^64; use a larger unit",
                    key_describe(&(struct buffer){0}, map_key(row)));
    figures_add(row, value);
}

void merger_end_run(struct merger *merger, enum run_ending ending, const struct input *input)
{
    merger_flush(merger);
    for (size_t i = 0; i < merger->run.count; i++) {
        struct run_sum *sum = merger->run.items[i];
        bool is_missing = ending == RUN_MISSING_IF_ANY_PART_IS ? sum->has_missing : !sum->has_value;

        if (ending != RUN_DROPPED) {
            if (!sum->row)
                sum->row = merger_row(merger, map_key(sum));
            merger_add_total(sum->row, sum->total, is_missing, input);
        }
        *sum = (struct run_sum){.row = sum->row};
    }
    merger->run.count = 0;
}

void merger_release(struct merger *merger)
{
    map_release(&merger->rows);
    map_release(&merger->run_sums);
    buffer_release(&merger->waiting_keys.bytes);
    buffer_release(&merger->key);
    free(merger->run.items);
}
