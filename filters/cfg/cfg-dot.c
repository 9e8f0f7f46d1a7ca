/* cfg-dot: draws methods of an annotated dump, for Graphviz. */
#include "common/io/output.h"
#include "filters/cfg/report/graph.h"

int main(int argc, char **argv)
{
    bool is_brief = false;
    const char *part = nullptr, *event = nullptr;
    const struct cli_option table[] = {
        {'m', "method", "draw the methods with this in their name, not the hottest", "SUBSTRING",
         .string = &part},
        ANNOTATED_EVENT_OPTION(&event),
        {0, "brief", "leave out the code", .flag = &is_brief},
        {},
    };
    const struct cli_program program = {
        .name = "cfg-dot",
        .summary = "Draw the hottest method of an annotated control-flow dump, for Graphviz.",
        .example = "cfg-annotate -p perf.data < app.cfg | cfg-dot | dot -Tsvg > hot.svg",
        .options = table,
    };
    struct cli_arguments arguments = cli_parse(&program, argc, argv);
    struct annotated_reader reader = annotated_reader_new(&arguments, event, part);

    graph_print(&reader, is_brief);
    output_close();

    annotated_reader_release(&reader);
    return EXIT_SUCCESS;
}
