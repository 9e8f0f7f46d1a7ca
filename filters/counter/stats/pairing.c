#include "filters/counter/stats/pairing.h"

#include "common/io/diag.h"
#include "filters/counter/keys/key.h"
#include "filters/counter/stats/key_list.h"

struct pairing {
    struct run_table *all;
    struct text base_value; /* padded */
    struct buffer key;
};

/* The row like this one but for the compared label's value, if it has a count. */
static struct stats_row *find_like(struct pairing *pairing, const struct stats_row *row,
                                   struct text value)
{
    key_replace(&pairing->key, map_key(row), pairing->all->compared->tag, value);
    struct stats_row *found = map_find(&pairing->all->rows, buffer_text(&pairing->key));
    return found && !runs_is_empty(&found->runs) ? found : NULL;
}

static bool is_base(const struct pairing *pairing, const struct stats_row *row)
{
    return text_equals(key_value(map_key(row), pairing->all->compared->tag), pairing->base_value);
}

static void link_bases(struct pairing *pairing, struct stats_row **rows, size_t count,
                       struct key_list *without_base)
{
    for (size_t i = 0; i < count; i++) {
        struct stats_row *row = rows[i];
        map_prefetch_ahead((void **)rows, i, count);
        if (runs_is_empty(&row->runs) || is_base(pairing, row))
            continue;
        if ((row->base = find_like(pairing, row, pairing->base_value)))
            row->base->partner_count++;
        else
            key_list_add(without_base, map_key(row));
    }
}

/* Names one row that a base lacks. That takes at most two steps more than it has partners. */
static void find_lacking(struct pairing *pairing, const struct stats_row *base,
                         struct key_list *lacking)
{
    const struct map *values = &pairing->all->compared_values;

    if (base->partner_count + 1 == map_count(values))
        return;
    for (void *value = map_first(values); find_like(pairing, base, map_key(value));)
        value = map_next(value);
    key_list_add(lacking, buffer_text(&pairing->key));
}

static _Noreturn void refuse_no_pair(const struct pairing *pairing)
{
    const struct run_table *all = pairing->all;

    diag_die(map_find(&all->compared_values, pairing->base_value)
                 ? "nothing can be compared with %.*s=%.*s; rows need a count, and must differ "
                   "from their base in that label alone"
                 : "no row has %.*s=%.*s, which --compare names",
             TEXT_SHOWN(all->compared->name), TEXT_SHOWN(pairing->base_value));
}

static void refuse_unfit_pairs(struct pairs pairs)
{
    struct key_list few = {0}, negative = {0};
    struct estimate estimate;

    estimate_init(&estimate);
    for (size_t i = 0; i < pairs.count; i++) {
        const struct stats_row *row = pairs.items[i], *base = row->base;
        if (runs_count(&row->runs) < 2)
            key_list_add(&few, map_key(row));
        else if (runs_count(&base->runs) < 2)
            key_list_add(&few, map_key(base));
        if (base->runs.first.min >= 0)
            continue;
        estimate_from(&estimate, &base->runs);
        if (estimate.mean < 0)
            key_list_add(&negative, map_key(base));
    }
    estimate_release(&estimate);
    key_list_die(&few, "a gate needs two observations on each side; take more runs of");
    key_list_die(&negative,
                 "a gate has no meaning against a negative base; use --counter to leave out");
}

/* A counter that --counter names must be one that the gate judges. */
static void refuse_unpaired_counters(struct run_table *all, struct pairs pairs)
{
    struct text tag = all->labels.counter->tag;
    struct map paired = {0};

    for (size_t i = 0; i < pairs.count && map_count(&paired) < map_count(&all->counters); i++) {
        map_intern(&paired, key_value(map_key(pairs.items[i]), tag));
        map_intern(&paired, key_value(map_key(pairs.items[i]->base), tag));
    }
    MAP_FOR_EACH (void, counter, &all->counters)
        if (!map_find(&paired, map_key(counter)))
            diag_die("--counter names '%.*s', but the gate has no pair of rows with a count of it",
                     TEXT_SHOWN(map_key(counter)));
    map_release(&paired);
}

struct pairs pairing_find(struct run_table *all, struct text base_value, bool is_for_gate)
{
    struct pairing pairing = {.all = all, .base_value = arena_copy(&all->rows.arena, base_value)};
    struct pairs pairs = {.items = map_sorted(&all->rows, NULL)};
    size_t count = map_count(&all->rows);
    struct key_list without_base = {0}, lacking = {0};

    link_bases(&pairing, pairs.items, count, &without_base);
    for (size_t i = 0; i < count; i++) {
        struct stats_row *row = pairs.items[i];
        map_prefetch_ahead((void **)pairs.items, i, count);
        if (row->base)
            pairs.items[pairs.count++] = row;
        else if (!runs_is_empty(&row->runs) && is_base(&pairing, row))
            find_lacking(&pairing, row, &lacking);
    }
    if (!pairs.count)
        refuse_no_pair(&pairing);
    key_list_warn(&without_base, "left out for want of a base");
    if (is_for_gate) {
        key_list_die(
            &lacking,
            "the gate cannot pass, as a base has no partner; see why there is no count of");
        refuse_unfit_pairs(pairs);
        refuse_unpaired_counters(all, pairs);
    }
    key_list_warn(&lacking, "a base has no partner, as there is no count of");
    buffer_release(&pairing.key);
    return pairs;
}
