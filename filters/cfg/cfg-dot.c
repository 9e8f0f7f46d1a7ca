/* cfg-dot: draws methods of an annotated dump, for Graphviz. */
#include "common/io/diag.h"
#include "common/io/output.h"
#include "filters/cfg/report/annotated_reader.h"
#include "filters/cfg/report/graph.h"

static void add_method(struct graph *graph, const struct annotated *annotated)
{
    graph_add_method(graph, annotated->method, buffer_text(&annotated->event), &annotated->listing);
}

static void add_hottest(struct graph *graph, struct annotated *annotated)
{
    for (uint128 heaviest = 0; annotated_next(annotated);) {
        if (graph->method_count && annotated->listing.weight <= heaviest)
            continue;
        heaviest = annotated->listing.weight;
        graph_clear(graph);
        add_method(graph, annotated);
    }
    if (!graph->method_count)
        diag_die("no annotated method has a disassembly");
}

static void add_matching(struct graph *graph, struct annotated *annotated, const char *part)
{
    while (annotated_next(annotated))
        if (!*part || scan_find(annotated->method, text_from(part)))
            add_method(graph, annotated);
    if (!graph->method_count)
        diag_die("no annotated method has '%s' in its name; cfg-hot --by method lists them", part);
}

int main(int argc, char **argv)
{
    struct annotated annotated = {0};
    struct graph graph = {0};
    const char *part = NULL;
    const struct cli_option table[] = {
        {'m', "method", "draw the methods with this in their name, not the hottest", "SUBSTRING",
         .string = &part},
        ANNOTATED_EVENT_OPTION(&annotated.wanted_event),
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

    annotated.dump = (struct dump){arguments.files, arguments.file_count};
    if (part)
        add_matching(&graph, &annotated, part);
    else
        add_hottest(&graph, &annotated);
    graph_finish(&graph);
    output_close();

    annotated_release(&annotated);
    return EXIT_SUCCESS;
}
