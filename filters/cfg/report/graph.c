#include "filters/cfg/report/graph.h"

#include <inttypes.h>

#include "common/base/escape.h"
#include "common/base/map.h"
#include "common/base/utf8.h"
#include "common/io/output.h"
#include "common/number/format.h"
#include "common/report/table.h"
#include "filters/cfg/dump/annotation.h"

/* From pale to deep in one hue, so that the order survives a print in grey. */
static const struct {
    const char *body, *title, *title_text;
} FILLS[HEAT_COUNT] = {
    {"#ffffff", "#e9ecef", "#222222"}, {"#fffaf0", "#fee8c8", "#222222"},
    {"#fff3df", "#fdbb84", "#222222"}, {"#ffe9d2", "#f47c4e", "#222222"},
    {"#ffddc7", "#c0301b", "#ffffff"},
};

#define FAINT "#6c757d"

/* Long labels are legal, but Graphviz gives up on a line of 16 KiB. */
enum { LONGEST_TEXT = 400 };

/* Graphviz reads \N and the like even in a label of markup. */
static void add_text(struct graph *graph, struct text text)
{
    graph->printable.length = 0;
    for (struct text word; (word = text_take_word(&text)).length;) {
        escape_terminal(&graph->printable, word);
        buffer_add_byte(&graph->printable, ' ');
    }
    struct text rest = text_trim_end(buffer_text(&graph->printable));
    struct text shown = rest.length > LONGEST_TEXT ? utf8_head(rest, LONGEST_TEXT) : rest;
    bool is_cut = shown.length < rest.length;

    for (struct text part; text_take_field(&shown, '\\', &part);) {
        escape_markup(&graph->body, part);
        if (shown.data)
            buffer_add(&graph->body, TEXT("\\\\"));
    }
    /* An element with no text is a syntax error. */
    buffer_add_string(&graph->body, is_cut ? "..." : rest.length ? "" : " ");
}

static void add_share(struct graph *graph, uint128 part, uint128 whole)
{
    format_percent(&graph->body, share_of((double)part, (double)whole), 1);
}

/* A row starts with a share, unless that is 0. */
static void begin_row(struct graph *graph, uint128 weight, uint128 whole)
{
    buffer_add(&graph->body, TEXT("<tr><td align=\"right\">"));
    if (weight) {
        buffer_add(&graph->body, TEXT("<font face=\"Courier\"><b>"));
        add_share(graph, weight, whole);
        buffer_add(&graph->body, TEXT("</b></font>"));
    }
    buffer_add(&graph->body, TEXT("</td><td align=\"left\">"));
}

static void add_instruction(struct graph *graph, const struct instruction *instruction,
                            uint128 whole)
{
    begin_row(graph, instruction->weight, whole);
    buffer_printf(&graph->body, "<font face=\"Courier\" color=\"%s\">%4" PRIx64 "  ",
                  instruction->weight ? "#000000" : FAINT, instruction->offset);
    add_text(graph, instruction->assembly);
    buffer_add(&graph->body, TEXT(" </font></td></tr>\n"));
}

static void add_operation(struct graph *graph, const struct listing *listing,
                          const struct operation *operation)
{
    bool has_code = operation->first < operation->end;

    begin_row(graph, graph->is_brief ? operation->weight : 0, listing->weight);
    buffer_add_string(&graph->body, has_code ? "<font>" : "<font color=\"" FAINT "\">");
    add_text(graph, operation_name(operation));
    buffer_add(&graph->body, TEXT("</font></td></tr>\n"));
    for (size_t i = operation->first; i < operation->end && !graph->is_brief; i++)
        add_instruction(graph, &listing->instructions.items[i], listing->weight);
}

static void add_node_id(struct graph *graph, size_t block)
{
    buffer_printf(&graph->body, "m%zub%zu", graph->method_count, block);
}

static void add_node(struct graph *graph, const struct listing *listing, size_t index)
{
    const struct block *block = &listing->blocks.items[index];
    int heat = annotation_heat((double)block->weight, (double)listing->weight);
    struct text loop = listing_loop_of(listing, block);

    add_node_id(graph, index);
    buffer_printf(&graph->body,
                  " [label=<<table bgcolor=\"%s\" color=\"#495057\" cellborder=\"0\" "
                  "cellspacing=\"0\" cellpadding=\"1\">\n"
                  "<tr><td colspan=\"2\" cellpadding=\"3\" bgcolor=\"%s\"><font color=\"%s\"><b>",
                  FILLS[heat].body, FILLS[heat].title, FILLS[heat].title_text);
    add_text(graph, block->name);
    buffer_add(&graph->body, TEXT(" &#183; "));
    add_share(graph, block->weight, listing->weight);
    if (loop.length) {
        buffer_add(&graph->body, TEXT(" &#183; loop "));
        add_text(graph, loop);
    }
    buffer_add(&graph->body, TEXT("</b></font></td></tr>\n"));
    for (size_t i = block->first; i < block->end; i++)
        add_operation(graph, listing, &listing->operations.items[i]);
    buffer_add(&graph->body, TEXT("</table>>]\n"));
}

/* An edge to a name that is no block would add a node, so it is left out. */
static void add_edges(struct graph *graph, const struct map *indexes, size_t from,
                      struct text targets, const char *style)
{
    for (struct text name; dump_take_item(&targets, &name);) {
        const size_t *to = map_find(indexes, name);
        if (!to)
            continue;
        add_node_id(graph, from);
        buffer_add(&graph->body, TEXT(" -> "));
        add_node_id(graph, *to);
        buffer_add_string(&graph->body, style);
    }
}

static void add_title(struct graph *graph, struct text name, struct text event, uint128 weight)
{
    buffer_add(&graph->body, TEXT("label=<<b>"));
    add_text(graph, name);
    buffer_add(&graph->body, TEXT("</b><br/>shares of "));
    format_wide(&graph->body, weight);
    buffer_add_byte(&graph->body, ' ');
    add_text(graph, event);
    buffer_add(&graph->body, TEXT(">\n"));
}

void graph_add_method(struct graph *graph, struct text name, struct text event,
                      const struct listing *listing)
{
    const struct block *blocks = listing->blocks.items;
    struct map indexes = {0};

    buffer_printf(&graph->body, "subgraph cluster%zu {\n", graph->method_count);
    add_title(graph, name, event, listing->weight);
    for (size_t i = 0; i < listing->blocks.count; i++) {
        *(size_t *)map_get(&indexes, blocks[i].name, sizeof i, NULL) = i;
        add_node(graph, listing, i);
    }
    for (size_t i = 0; i < listing->blocks.count; i++) {
        add_edges(graph, &indexes, i, blocks[i].successors, "\n");
        add_edges(graph, &indexes, i, blocks[i].handlers, " [style=dashed]\n");
    }
    buffer_add(&graph->body, TEXT("}\n"));
    graph->method_count++;
    map_release(&indexes);
}

void graph_clear(struct graph *graph)
{
    graph->body.length = graph->method_count = 0;
}

void graph_finish(struct graph *graph)
{
    output_write(TEXT("digraph cfg {\n"
                      "graph [fontname=Helvetica fontsize=13 labelloc=t pencolor=transparent "
                      "nodesep=0.3 ranksep=0.3]\n"
                      "node [fontname=Helvetica fontsize=10 shape=plain]\n"
                      "edge [color=\"#495057\" arrowsize=0.7]\n"));
    output_write(buffer_text(&graph->body));
    output_write(TEXT("}\n"));
    buffer_release(&graph->body);
    buffer_release(&graph->printable);
}
