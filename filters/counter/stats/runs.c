#include "filters/counter/stats/runs.h"

/* Users often take 5, 10 or 20 runs, and those counts fill the array exactly. */
enum { FIRST_ROOM = 5 };

/*
 * The array doubles whenever it is full, so its capacity follows from the count and is not stored.
 */
static void append(struct runs *runs, scaled value)
{
    size_t count = runs->count++, rooms = count / FIRST_ROOM;

    if (count % FIRST_ROOM == 0 && !(rooms & (rooms - 1)))
        runs->values = memory_resize(runs->values, MAX(2 * count, FIRST_ROOM), sizeof value);
    runs->values[count] = value;
}

/* Rounded to the nearest, with halves going up. */
static scaled mean_of(const struct figures *row)
{
    mp_limb_t sum[TOTAL_LIMBS];

    /* With VALUE_LIMIT added to each observation, the total is not negative. */
    limbs_set_product(sum, TOTAL_LIMBS, VALUE_LIMIT, row->count);
    mpn_add_n(sum, sum, row->total, TOTAL_LIMBS);
    mp_limb_t rest = mpn_divrem_1(sum, 0, sum, TOTAL_LIMBS, row->count);
    return (scaled)limbs_pair(sum) - VALUE_LIMIT + (rest >= row->count - rest);
}

static void keep_observations(struct runs *runs, struct arena *arena)
{
    struct figures so_far = runs_sum(runs);

    runs->observations = arena_new(arena, sizeof so_far);
    *runs->observations = so_far;
}

void runs_add_value(struct runs *runs, scaled value, struct run_store *store)
{
    if (value != VALUE_MISSING && !runs->observations && !store->pools) {
        append(runs, value);
        return;
    }
    struct figures row = {};
    figures_add(&row, value);
    runs_add_row(runs, &row, store);
}

void runs_add_row(struct runs *runs, const struct figures *row, struct run_store *store)
{
    figures_count(&runs->missing, row->missing);
    if (!row->count)
        return;
    /* A key is pooled for as long as it has one row, which becomes a run when another comes. */
    if (!store->pools && runs_are_pooled(runs))
        append(runs, mean_of(runs->observations));
    bool is_run = !store->pools && (runs->count || row->count == 1);

    if (!runs->observations && (store->pools || row->count > 1))
        keep_observations(runs, &store->arena);
    if (runs->observations)
        figures_merge(runs->observations, row);
    if (is_run)
        append(runs, row->count == 1 ? row->min : mean_of(row));
}

struct figures runs_sum(const struct runs *runs)
{
    struct figures sums = {};

    if (runs_are_pooled(runs))
        return *runs->observations;
    for (size_t i = 0; i < runs->count; i++)
        figures_add(&sums, runs->values[i]);
    return sums;
}

void runs_release(struct runs *runs)
{
    free(runs->values);
    *runs = (struct runs){};
}
