#include "filters/counter/stats/gate.h"

#include "common/io/diag.h"
#include "filters/counter/keys/key.h"
#include "filters/counter/stats/key_list.h"

#define LONE_ROW                                                                                   \
    "one row of many observations may be many runs, or the lines of one; give counter-stats a "    \
    "row for each run, or say --pool if every observation was a run of its own"

/* The keys that leave a gate blind, by cause. */
struct blind_spots {
    struct key_list lone_row, one_run, negative, more_missing;
};

static bool misses_more(const struct runs *row, const struct runs *base)
{
    return (uint128)row->missing * runs_observation_count(base) >
           (uint128)base->missing * runs_observation_count(row);
}

static void inspect_pair(struct blind_spots *spots, const struct stats_row *row,
                         const struct finding *pair, bool pools)
{
    const struct stats_row *base = pair->base;

    if (!pools && (runs_are_pooled(&row->runs) || runs_are_pooled(&base->runs)))
        key_list_add(&spots->lone_row, map_key(runs_are_pooled(&row->runs) ? row : base));
    if (pair->count < 2 || pair->base_count < 2)
        key_list_add(&spots->one_run, map_key(pair->count < 2 ? row : base));
    if (pair->base_mean < 0)
        key_list_add(&spots->negative, map_key(base));
    if (misses_more(&row->runs, &base->runs))
        key_list_add(&spots->more_missing, map_key(row));
}

void gate_check_pairs(const struct comparison *comparison, const struct run_table *all,
                      const struct findings *pairs)
{
    struct blind_spots spots = {.lone_row.is_brief = true, .one_run.is_brief = true};

    for (size_t i = 0; i < pairs->count; i++)
        inspect_pair(&spots, pairs->rows[i], &pairs->items[i], all->store.pools);
    if (comparison->gate) {
        key_list_die(&spots.lone_row, "the gate cannot pass, as " LONE_ROW);
        key_list_die(&spots.one_run,
                     "a gate needs two runs on each side; if one of these labels numbers the runs, "
                     "name the others with --by, or else take more runs of");
        /* A geometric mean leaves such a pair out, and warns of it. */
        if (!comparison->takes_geomeans)
            key_list_die(
                &spots.negative,
                "a gate has no meaning against a negative base; use --counter to leave out");
        key_list_die(&spots.more_missing,
                     "the gate cannot pass, as a row has a greater share of missing values than "
                     "its base; see why runs failed or timed out in");
    }
    key_list_warn(&spots.lone_row, "the intervals may be far too narrow, as " LONE_ROW);
    key_list_release(&spots.one_run);
    key_list_release(&spots.negative);
    key_list_release(&spots.more_missing);
}

void gate_check_counters(const struct comparison *comparison, const struct run_table *all,
                         const struct findings *judged)
{
    struct text tag = all->labels.counter->tag;
    struct map seen = {};

    if (all->compared == all->labels.counter)
        map_intern(&seen, comparison->base_value);
    for (size_t i = 0; i < judged->count && map_count(&seen) < map_count(&all->counters); i++)
        map_intern(&seen, key_value(map_key(judged->rows[i]), tag));
    MAP_FOR_EACH (void, counter, &all->counters)
        if (!map_find(&seen, map_key(counter)))
            diag_die("--counter names '%.*s', but the gate has no pair of rows to judge it by",
                     TEXT_SHOWN(map_key(counter)));
    map_release(&seen);
}

/* Whether even the best run is half again as bad as the limit allows the base's worst to be. */
static bool is_far_past(const struct comparison *comparison, const struct finding *finding)
{
    const double factor = 1.5 + 1e-12; /* so that rounding cannot carry a tie over */
    double limit = comparison_limit(comparison, finding);

    return finding->worse > 0 ? finding->mildest > limit * factor
                              : finding->mildest < limit / factor;
}

static size_t name_failures(const struct comparison *comparison, const struct findings *judged)
{
    struct buffer name = {};
    size_t count = 0;

    for (size_t i = 0; i < judged->count; i++) {
        if (judged->items[i].verdict != VERDICT_FAILS)
            continue;
        count++;
        diag_error("%s is more than %s %s its base", key_describe(&name, map_key(judged->rows[i])),
                   comparison->percent_text, judged->items[i].worse > 0 ? "above" : "below");
    }
    buffer_release(&name);
    return count;
}

int gate_conclude(const struct comparison *comparison, const struct findings *judged)
{
    struct key_list unsure = {}, far_past = {};

    for (size_t i = 0; i < judged->count; i++)
        if (judged->items[i].verdict == VERDICT_UNSURE)
            key_list_add(is_far_past(comparison, &judged->items[i]) ? &far_past : &unsure,
                         map_key(judged->rows[i]));
    key_list_warn(&unsure, "past the limit, but within the noise; take more runs of");
    if (!name_failures(comparison, judged)) {
        key_list_die(&far_past, "the gate cannot pass, as every run is far past the limit, though "
                                "they are too few to be sure; take more runs of");
        return EXIT_SUCCESS;
    }
    key_list_warn(&far_past, "far past the limit, but within the noise; take more runs of");
    return EXIT_GATE_FAILED;
}
