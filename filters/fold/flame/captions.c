#include "filters/fold/flame/captions.h"

#include <inttypes.h>

#include "common/io/diag.h"
#include "common/number/format.h"
#include "common/number/units.h"

void captions_add_weight(struct buffer *out, const struct flame_graph *graph, double weight)
{
    const char *unit = graph->profile->unit;

    if (strcmp(unit, "ns") == 0) {
        units_add_time(out, weight);
    } else if (strcmp(unit, "bytes") == 0) {
        units_add_size(out, weight);
    } else {
        units_add_amount(out, weight);
        buffer_printf(out, "%s%s", *unit ? " " : "", unit);
    }
}

void captions_add_share(struct buffer *out, const struct flame_graph *graph,
                        const struct flame_frame *frame, unsigned places)
{
    if (graph->profile->comparison.has_base)
        buffer_printf(out, "%+.*f%%", places, 100 * flame_change(graph, frame));
    else
        format_percent(out, frame->total / graph->frames.items[0].total, places);
}

static void add_comparison(struct buffer *out, const struct flame_graph *graph, double total)
{
    const struct comparison *comparison = &graph->profile->comparison;
    double base = decimal_to_double(comparison->total.base);

    buffer_add_string(out, ", against ");
    captions_add_weight(out, graph, base);
    buffer_printf(out, " in the base (%+.1f%%). A change is that of a frame's %s.",
                  100 * (total - base) / base,
                  comparison->normalizes ? "share" : "total, as a share of the whole base");
}

void captions_add_summary(struct buffer *out, const struct flame_graph *graph)
{
    const struct comparison *comparison = &graph->profile->comparison;
    double total = decimal_to_double(comparison->total.profile);

    buffer_add_string(out, "Total ");
    captions_add_weight(out, graph, total);
    if (comparison->has_base)
        add_comparison(out, graph, total);
    else
        buffer_add_byte(out, '.');
    if (graph->left_out) {
        buffer_printf(out, " Left out: the %" PRIu64 " lightest frame%s, of up to ",
                      graph->left_out, plural(graph->left_out));
        format_significant(out, 100 * graph->heaviest_left_out / graph->frames.items[0].total, 2);
        buffer_add_string(out, "% each.");
    }
    if (graph->is_cut_at_depth)
        buffer_printf(out, " Stacks are cut after %d frames.", CALL_TREE_DEPTH);
}

size_t captions_list_legend(const struct flame_graph *graph, enum paint paints[PAINT_COUNT])
{
    bool is_used[PAINT_COUNT] = {};
    size_t count = 0;

    for (size_t i = 0; i < graph->frames.count; i++)
        is_used[graph->frames.items[i].paint] = true;
    for (size_t shade = 1; shade < SHADES; shade++)
        is_used[PAINT_STANDARD] |= is_used[PAINT_STANDARD + shade];
    is_used[PAINT_ALL] = false;
    for (enum paint paint = 0; paint <= PAINT_STANDARD; paint++) {
        bool is_change = paint >= PAINT_MOST_LOST && paint <= PAINT_MOST_GAINED;
        if (is_change ? graph->profile->comparison.has_base : is_used[paint])
            paints[count++] = paint;
    }
    return count;
}
