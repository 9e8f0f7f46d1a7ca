#include "filters/counter/stats/pairing.h"

#include "common/io/diag.h"
#include "filters/counter/keys/key.h"
#include "filters/counter/stats/roll.h"

struct pairing {
    struct study *study;
    struct text base_value; /* padded */
    struct buffer key;
};

/* The row like this one but for the compared label's value, if it has a count. */
static struct study_row *find_like(struct pairing *pairing, const struct study_row *row,
                                   struct text value)
{
    key_replace(&pairing->key, map_key(row), pairing->study->compared->tag, value);
    struct study_row *found = map_find(&pairing->study->rows, buffer_text(&pairing->key));
    return found && !sample_is_empty(&found->sample) ? found : NULL;
}

static bool is_base(const struct pairing *pairing, const struct study_row *row)
{
    return text_equals(key_value(map_key(row), pairing->study->compared->tag), pairing->base_value);
}

static void link_bases(struct pairing *pairing, struct study_row **rows, size_t count,
                       struct roll *without_base)
{
    for (size_t i = 0; i < count; i++) {
        struct study_row *row = rows[i];
        map_prefetch_ahead((void **)rows, i, count);
        if (sample_is_empty(&row->sample) || is_base(pairing, row))
            continue;
        if ((row->base = find_like(pairing, row, pairing->base_value)))
            row->base->partner_count++;
        else
            roll_add(without_base, map_key(row));
    }
}

/* Names one row that a base lacks. That takes at most two steps more than it has partners. */
static void find_lacking(struct pairing *pairing, const struct study_row *base,
                         struct roll *lacking)
{
    const struct map *values = &pairing->study->compared_values;

    if (base->partner_count + 1 == map_count(values))
        return;
    MAP_FOR_EACH (void, value, values) {
        if (!find_like(pairing, base, map_key(value))) {
            roll_add(lacking, buffer_text(&pairing->key));
            return;
        }
    }
}

static _Noreturn void refuse_no_pair(const struct pairing *pairing)
{
    const struct study *study = pairing->study;

    diag_die(map_find(&study->compared_values, pairing->base_value)
                 ? "nothing can be compared with %.*s=%.*s; rows need a count, and must differ "
                   "from their base in that label alone"
                 : "no row has %.*s=%.*s, which --compare names",
             TEXT_SHOWN(study->compared->name), TEXT_SHOWN(pairing->base_value));
}

static void refuse_unfit_pairs(struct pairs pairs)
{
    struct roll few = {0}, negative = {0};
    struct estimate estimate;

    estimate_start(&estimate);
    for (size_t i = 0; i < pairs.count; i++) {
        const struct study_row *row = pairs.items[i], *base = row->base;
        if (sample_count(&row->sample) < 2)
            roll_add(&few, map_key(row));
        else if (sample_count(&base->sample) < 2)
            roll_add(&few, map_key(base));
        if (base->sample.first.min >= 0)
            continue;
        estimate_from(&estimate, &base->sample);
        if (estimate.mean < 0)
            roll_add(&negative, map_key(base));
    }
    estimate_release(&estimate);
    roll_die(&few, "a gate needs two observations on each side; take more runs of");
    roll_die(&negative,
             "a gate has no meaning against a negative base; use --counter to leave out");
}

/* Whoever names a counter expects it to be watched. */
static void refuse_unpaired_counters(struct study *study, struct pairs pairs)
{
    struct text tag = study->labels.counter->tag;
    struct map paired = {0};

    for (size_t i = 0; i < pairs.count && map_count(&paired) < map_count(&study->counters); i++) {
        map_intern(&paired, key_value(map_key(pairs.items[i]), tag));
        map_intern(&paired, key_value(map_key(pairs.items[i]->base), tag));
    }
    MAP_FOR_EACH (void, counter, &study->counters)
        if (!map_find(&paired, map_key(counter)))
            diag_die("--counter names '%.*s', but the gate has no pair of rows with a count of it",
                     TEXT_SHOWN(map_key(counter)));
    map_release(&paired);
}

struct pairs pairing_find(struct study *study, struct text base_value, bool is_for_gate)
{
    struct pairing pairing = {.study = study,
                              .base_value = arena_copy(&study->rows.arena, base_value)};
    struct pairs pairs = {.items = map_sorted(&study->rows, NULL)};
    size_t count = map_count(&study->rows);
    struct roll without_base = {0}, lacking = {0};

    link_bases(&pairing, pairs.items, count, &without_base);
    for (size_t i = 0; i < count; i++) {
        struct study_row *row = pairs.items[i];
        map_prefetch_ahead((void **)pairs.items, i, count);
        if (row->base)
            pairs.items[pairs.count++] = row;
        else if (!sample_is_empty(&row->sample) && is_base(&pairing, row))
            find_lacking(&pairing, row, &lacking);
    }
    if (!pairs.count)
        refuse_no_pair(&pairing);
    roll_warn(&without_base, "left out for want of a base");
    if (is_for_gate) {
        roll_die(&lacking,
                 "the gate cannot pass, as a base has no partner; see why there is no count of");
        refuse_unfit_pairs(pairs);
        refuse_unpaired_counters(study, pairs);
    }
    roll_warn(&lacking, "a base has no partner, as there is no count of");
    buffer_release(&pairing.key);
    return pairs;
}
