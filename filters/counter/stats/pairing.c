#include "filters/counter/stats/pairing.h"

#include "common/io/diag.h"
#include "filters/counter/keys/key.h"
#include "filters/counter/stats/key_list.h"

struct pairing {
    struct run_table *all;
    struct text base_value; /* padded */
    struct buffer key;
    struct key_list without_base, lacking;
};

/* The row like this one but for the compared label's value, if it has runs. */
static struct stats_row *find_like(struct pairing *pairing, const struct stats_row *row,
                                   struct text value)
{
    key_replace(&pairing->key, map_key(row), pairing->all->compared->tag, value);
    struct stats_row *found = map_find(&pairing->all->observer.rows, buffer_text(&pairing->key));
    return found && !runs_are_empty(&found->runs) ? found : nullptr;
}

static bool is_base(const struct pairing *pairing, const struct stats_row *row)
{
    return text_equals(key_value(map_key(row), pairing->all->compared->tag), pairing->base_value);
}

static struct findings link_bases(struct pairing *pairing)
{
    const struct run_table *all = pairing->all;
    struct findings pairs = {memory_new(all->count, sizeof *pairs.rows),
                             memory_new(all->count, sizeof *pairs.items)};

    for (size_t i = 0; i < all->count; i++) {
        struct stats_row *row = all->rows[i];
        if (runs_are_empty(&row->runs) || is_base(pairing, row))
            continue;
        struct stats_row *base = find_like(pairing, row, pairing->base_value);
        if (base) {
            base->partner_count++;
            pairs.rows[pairs.count] = row;
            pairs.items[pairs.count++].base = base;
        } else {
            key_list_add(&pairing->without_base, map_key(row));
        }
    }
    return pairs;
}

/* Lists one missing partner for each base that lacks any. The search stops at the first. */
static void find_lacking(struct pairing *pairing)
{
    const struct run_table *all = pairing->all;

    for (size_t i = 0; i < all->count; i++) {
        const struct stats_row *row = all->rows[i];
        if (row->partner_count + 1 == map_count(&all->compared_values) ||
            runs_are_empty(&row->runs) || !is_base(pairing, row))
            continue;
        for (void *value = map_first(&all->compared_values);
             find_like(pairing, row, map_key(value));)
            value = map_next(value);
        key_list_add(&pairing->lacking, buffer_text(&pairing->key));
    }
}

[[noreturn]] static void refuse_no_pair(const struct pairing *pairing)
{
    const struct run_table *all = pairing->all;

    diag_die(map_find(&all->compared_values, pairing->base_value)
                 ? "nothing can be compared with %.*s=%.*s; rows need a count, and must differ "
                   "from their base in that label alone, so leave out any other with --by"
                 : "no row has %.*s=%.*s, which --compare names",
             TEXT_SHOWN(all->compared->name), TEXT_SHOWN(pairing->base_value));
}

struct findings pairing_find(struct run_table *all, struct text base_value, bool is_for_gate)
{
    struct pairing pairing = {all, arena_copy(&all->observer.rows.arena, base_value)};
    struct findings pairs = link_bases(&pairing);

    if (!pairs.count)
        refuse_no_pair(&pairing);
    find_lacking(&pairing);
    key_list_warn(&pairing.without_base, "left out for want of a base");
    if (is_for_gate)
        key_list_die(
            &pairing.lacking,
            "the gate cannot pass, as a base has no partner; see why there is no count of");
    key_list_warn(&pairing.lacking, "a base has no partner, as there is no count of");
    buffer_release(&pairing.key);
    return pairs;
}
