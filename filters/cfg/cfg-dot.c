/* cfg-dot: draws methods of an annotated dump, for Graphviz. */
#include "common/io/diag.h"
#include "common/io/output.h"
#include "filters/cfg/report/annotated_reader.h"
#include "filters/cfg/report/graph.h"

static void add_method(struct graph *graph, const struct annotated_reader *reader)
{
    graph_add_method(graph, reader->method, buffer_text(&reader->event), &reader->listing);
}

static void add_hottest(struct graph *graph, struct annotated_reader *reader)
{
    for (uint128 heaviest = 0; annotated_reader_next(reader);) {
        if (graph->method_count && reader->listing.weight <= heaviest)
            continue;
        heaviest = reader->listing.weight;
        graph_clear(graph);
        add_method(graph, reader);
    }
    if (!graph->method_count)
        diag_die("no annotated method has a disassembly");
}

static void add_matching(struct graph *graph, struct annotated_reader *reader, const char *part)
{
    while (annotated_reader_next(reader))
        if (!*part || scan_find(reader->method, text_from(part)))
            add_method(graph, reader);
    if (!graph->method_count)
        diag_die("no annotated method has '%s' in its name; cfg-hot --by method lists them", part);
}

int main(int argc, char **argv)
{
    struct graph graph = {0};
    const char *part = NULL, *event = NULL;
    const struct cli_option table[] = {
        {'m', "method", "draw the methods with this in their name, not the hottest", "SUBSTRING",
         .string = &part},
        ANNOTATED_EVENT_OPTION(&event),
        {0, "brief", "leave out the code", .flag = &graph.is_brief},
        {0},
    };
    const struct cli_program program = {
        .name = "cfg-dot",
        .summary = "Draw the hottest method of an annotated control-flow dump, for Graphviz.",
        .example = "cfg-annotate -p perf.data < app.cfg | cfg-dot | dot -Tsvg > hot.svg",
        .options = table,
    };
    struct cli_arguments arguments = cli_parse(&program, argc, argv);
    struct annotated_reader reader = annotated_reader_new(&arguments, event);

    if (part)
        add_matching(&graph, &reader, part);
    else
        add_hottest(&graph, &reader);
    graph_finish(&graph);
    output_close();

    annotated_reader_release(&reader);
    return EXIT_SUCCESS;
}
