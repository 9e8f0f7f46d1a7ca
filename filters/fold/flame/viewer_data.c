#include "filters/fold/flame/viewer_data.h"

#include "common/base/escape.h"
#include "common/number/format.h"
#include "filters/fold/flame/captions.h"
#include "filters/fold/flame/still_picture.h"

/* Adds a comma unless this is the first item in its brackets. */
static void begin_item(struct buffer *json)
{
    if (!text_has(TEXT("[{"), json->data[json->length - 1]))
        buffer_add_byte(json, ',');
}

static void begin_member(struct buffer *json, const char *key)
{
    begin_item(json);
    buffer_printf(json, "\"%s\":", key);
}

static void add_words(struct buffer *json, const char *key, struct text words)
{
    struct buffer printable = {};

    escape_terminal(&printable, words);
    begin_member(json, key);
    escape_json(json, buffer_text(&printable));
    buffer_release(&printable);
}

static void add_number(struct buffer *json, double value)
{
    begin_item(json);
    if (value < 0x1p63 && value == (double)(uint64_t)value)
        format_unsigned(json, (uint64_t)value);
    else
        format_significant(json, value, 12);
}

static void add_paints(struct buffer *json, const struct flame_graph *graph)
{
    struct buffer label = {};
    enum paint legend[PAINT_COUNT];
    size_t legend_count = captions_list_legend(graph, legend);

    buffer_add_string(json, ",\"colours\":[");
    for (enum paint paint = 0; paint < PAINT_COUNT; paint++) {
        begin_item(json);
        buffer_printf(json, "\"#%06x\"", paint_colour(paint));
    }
    buffer_add_string(json, "],\"legend\":[");
    for (size_t i = 0; i < legend_count; i++) {
        label.length = 0;
        paint_describe(&label, legend[i], graph->change_scale);
        begin_item(json);
        buffer_printf(json, "{\"paint\":%d", legend[i]);
        add_words(json, "label", buffer_text(&label));
        buffer_add_byte(json, '}');
    }
    buffer_add_byte(json, ']');
    buffer_release(&label);
}

static void add_names(struct buffer *json, const struct flame_graph *graph)
{
    buffer_add_string(json, ",\"names\":[");
    MAP_FOR_EACH (const struct labels, labels, &graph->labels) {
        begin_item(json);
        buffer_add_byte(json, '[');
        for (size_t i = 0; i < labels->count; i++) {
            begin_item(json);
            escape_json(json, labels->forms[i]);
        }
        buffer_add_byte(json, ']');
    }
    buffer_add_byte(json, ']');
}

/* Frames go column by column, as lists of bare numbers are small and quick to parse. */
static void add_frames(struct buffer *json, const struct flame_graph *graph)
{
    static const char *const keys[] = {"name", "depth",     "paint",   "total",
                                       "self", "baseTotal", "baseSelf"};
    size_t columns = COUNT_OF(keys) - (graph->profile->comparison.has_base ? 0 : 2);

    buffer_add_string(json, ",\"frames\":{");
    for (size_t column = 0; column < columns; column++) {
        begin_member(json, keys[column]);
        buffer_add_byte(json, '[');
        for (size_t i = 0; i < graph->frames.count; i++) {
            const struct flame_frame *frame = &graph->frames.items[i];
            const double values[] = {(double)frame->labels->number,
                                     frame->depth,
                                     frame->paint,
                                     frame->total,
                                     frame->self,
                                     frame->base_total,
                                     frame->base_self};
            add_number(json, values[column]);
        }
        buffer_add_byte(json, ']');
    }
    buffer_add_byte(json, '}');
}

void viewer_data_add(struct buffer *out, const struct flame_graph *graph)
{
    struct buffer json = {}, summary = {};

    buffer_printf(&json,
                  "{\"rowHeight\":%d,\"narrowest\":%g,\"isIcicle\":%d,\"isComplete\":%d,"
                  "\"vanishedPaint\":%d,\"changePerWeight\":%.17g,\"changePerBase\":%.17g",
                  FLAME_ROW_HEIGHT, FLAME_NARROWEST, graph->profile->is_icicle,
                  !graph->left_out && !graph->is_cut_at_depth, PAINT_VANISHED,
                  graph->change_per_weight, graph->change_per_base);
    captions_add_summary(&summary, graph);
    add_words(&json, "title", text_from(graph->profile->title));
    add_words(&json, "unit", text_from(graph->profile->unit));
    add_words(&json, "summary", buffer_text(&summary));
    add_paints(&json, graph);
    add_names(&json, graph);
    add_frames(&json, graph);
    buffer_add_byte(&json, '}');

    escape_markup(out, buffer_text(&json));
    buffer_release(&json);
    buffer_release(&summary);
}
