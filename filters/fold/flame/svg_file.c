#include "filters/fold/flame/svg_file.h"

#include "common/report/svg.h"
#include "filters/fold/flame/still_picture.h"
#include "filters/fold/flame/viewer_data.h"

/* These keep a file under 10 MB, and a browser opens it within a second. */
enum { MOST_FRAMES = 200000, MOST_DATA_BYTES = 6500000, MOST_PICTURE_BYTES = 2500000 };

static const unsigned char VIEWER_SCRIPT[] = {
#embed "viewer.js"
};

static const unsigned char VIEWER_STYLE[] = {
#embed "viewer.css"
};

/* How long the data gets depends on the names, so it is written until it fits. */
static void build_within_limit(struct flame_graph *graph, struct buffer *data,
                               const struct flame_profile *profile)
{
    for (size_t most_frames = MOST_FRAMES;;) {
        flame_graph_build(graph, profile, most_frames);
        viewer_data_add(data, graph);
        if (data->length <= MOST_DATA_BYTES)
            return;
        most_frames = graph->frames.count * MOST_DATA_BYTES / data->length * 9 / 10;
        data->length = 0;
        flame_graph_release(graph);
    }
}

void svg_file_print(const struct flame_profile *profile, int width)
{
    struct flame_graph graph;
    struct buffer body = {}, data = {};

    build_within_limit(&graph, &data, profile);
    buffer_add_string(&body, "<g id=\"picture\">\n");
    double height = still_picture_draw(&body, &graph, width, MOST_PICTURE_BYTES);
    buffer_add_string(&body, "</g>\n");

    /* With no weight at all there is nothing to explore. */
    if (graph.frames.count > 1) {
        buffer_add_string(&body, "<metadata id=\"profile\">");
        buffer_add(&body, buffer_text(&data));
        buffer_add_string(&body, "</metadata>\n<style><![CDATA[\n");
        buffer_add_bytes(&body, VIEWER_STYLE, sizeof VIEWER_STYLE);
        buffer_add_string(&body, "]]></style>\n<script><![CDATA[\n");
        buffer_add_bytes(&body, VIEWER_SCRIPT, sizeof VIEWER_SCRIPT);
        buffer_add_string(&body, "]]></script>\n");
    }
    svg_print(width, height, text_from(profile->title), buffer_text(&body));

    flame_graph_release(&graph);
    buffer_release(&body);
    buffer_release(&data);
}
