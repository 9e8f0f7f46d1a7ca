#include "filters/counter/stats/report/digest.h"

#include <inttypes.h>

#include "filters/counter/keys/key.h"
#include "filters/counter/stats/report/shared_labels.h"

static enum table_tone tone_of(const struct finding *finding)
{
    enum verdict better = finding->worse > 0 ? VERDICT_LOWER : VERDICT_HIGHER;

    if (finding->verdict == VERDICT_FAILS)
        return TONE_BAD;
    /* Only a gate tells which way is the good one. */
    if (finding->worse && finding->verdict == better)
        return TONE_GOOD;
    return finding->verdict ? TONE_NOTABLE : TONE_NONE;
}

static void add_row(struct digest *digest, struct shared_labels *shared, struct text key,
                    const struct finding *finding)
{
    struct text own_key = arena_copy(&digest->keys, shared_labels_drop(shared, key));
    *ARRAY_PUSH(&digest->rows) = (struct digest_row){key, own_key, finding, tone_of(finding)};
}

/* The last label that tells pairs of one geometric mean apart. It is empty if there is none. */
static struct text tag_for_means(const struct shared_labels *shared, const struct run_table *all)
{
    struct text last = TEXT("");

    MAP_FOR_EACH (void, label, &shared->by_tag) {
        struct text tag = map_key(label);
        if (!geomean_keeps_label(all, tag) && !shared_labels_have(shared, tag) &&
            (!last.length || key_compare_tags(last, tag) < 0))
            last = tag;
    }
    return last;
}

static void add_means(struct digest *digest, struct shared_labels *shared, struct text tag)
{
    const struct findings *means = &digest->means.findings;
    struct buffer name = {}, key = {};

    for (size_t i = 0; i < means->count; i++) {
        if (means->items[i].count < 2)
            continue;
        buffer_format(&name, "geomean of %" PRIu64, means->items[i].count);
        key_replace(&key, map_key(means->rows[i]), tag, buffer_text(&name));
        add_row(digest, shared, arena_copy(&digest->keys, buffer_text(&key)), &means->items[i]);
    }
    buffer_release(&name);
    buffer_release(&key);
}

static void write_footnote(struct digest *digest, const struct comparison *comparison)
{
    static const char *const sides[] = {
        [GATE_ABOVE] = "higher", [GATE_BELOW] = "lower", [GATE_WORSE] = "worse"};
    struct buffer *out = &digest->footnote;

    buffer_add_string(out, "Confidence: ");
    decimal_format(out, value_to_decimal((scaled)comparison->confidence * 100));
    buffer_add_string(out, digest->first_mean > 1 ? "% for all intervals at once." : "%.");
    if (comparison->gate)
        buffer_printf(out, " Limit: %s %s.", comparison->percent_text, sides[comparison->gate]);
    if (digest->outlier_count)
        buffer_printf(out, " Outliers: %" PRIu64 ".", digest->outlier_count);
}

void digest_init(struct digest *digest, const struct comparison *comparison,
                 const struct run_table *all, const struct findings *findings)
{
    struct buffer *heading = &digest->heading;
    struct shared_labels shared;

    *digest = (struct digest){.first_mean = findings->count};
    shared_labels_init(&shared, &all->labels, findings->rows, findings->count);
    for (size_t i = 0; i < findings->count; i++) {
        const struct finding *finding = &findings->items[i];
        add_row(digest, &shared, map_key(findings->rows[i]), finding);
        digest->outlier_count += finding->outlier_count;
        digest->has_unequal_counts |= finding->base && finding->count != finding->base_count;
    }
    if (findings_are_pairs(findings)) {
        geomeans_init(&digest->means, comparison, all, findings);
        add_means(digest, &shared, tag_for_means(&shared, all));
    }
    shared_labels_describe(&shared, heading, map_key(*findings->rows));
    buffer_printf(heading, "%s %.*s=", heading->length ? " against" : "Against",
                  TEXT_SHOWN(all->compared->name));
    buffer_add(heading, comparison->base_value);
    write_footnote(digest, comparison);
    shared_labels_release(&shared);
}

const char *digest_remark(const struct finding *finding)
{
    if (finding->verdict == VERDICT_FAILS)
        return "FAILS";
    return finding->verdict ? verdict_name(finding->verdict) : nullptr;
}

void digest_release(struct digest *digest)
{
    free(digest->rows.items);
    buffer_release(&digest->heading);
    buffer_release(&digest->footnote);
    geomeans_release(&digest->means);
    arena_release(&digest->keys);
}
