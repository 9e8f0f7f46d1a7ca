#include "filters/counter/merger.h"

void merger_add_to_run(struct merger *merger, struct run_sum *sum, scaled value)
{
    if (!sum->has_value && !sum->has_missing)
        *ARRAY_PUSH(&merger->run) = sum;
    if (value == VALUE_MISSING) {
        sum->has_missing = true;
    } else {
        sum->has_value = true;
        figures_add_to_total(sum->total, value);
    }
}

void merger_flush(struct merger *merger)
{
    struct batch *batch = &merger->batch;
    size_t count = batch->count;
    struct text keys[MAP_BATCH];
    void *found[MAP_BATCH];

    if (!count)
        return;
    for (size_t i = 0, start = 0; i < count; start = batch->key_ends[i++])
        keys[i] = (struct text){batch->keys.data + start, batch->key_ends[i] - start};
    if (merger->sums_run) {
        map_get_batch(&merger->run_sums, keys, count, sizeof(struct run_sum), found);
        for (size_t i = 0; i < count; i++)
            merger_add_to_run(merger, found[i], batch->values[i]);
    } else {
        map_get_batch(&merger->rows, keys, count, sizeof(struct figures), found);
        for (size_t i = 0; i < count; i++)
            figures_add(found[i], batch->values[i]);
    }
    batch->count = batch->keys.length = 0;
}

struct figures *merger_row(struct merger *merger, struct text key)
{
    return map_get(&merger->rows, key, sizeof(struct figures), NULL);
}

struct run_sum *merger_run_sum(struct merger *merger, struct key_plan *plan,
                               const struct text *cells)
{
    merger->key.length = 0;
    key_plan_write(plan, cells, &merger->key);
    return map_get(&merger->run_sums, buffer_text(&merger->key), sizeof(struct run_sum), NULL);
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
    buffer_release(&merger->batch.keys);
    buffer_release(&merger->key);
    free(merger->run.items);
}
