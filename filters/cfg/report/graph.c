#include "filters/cfg/report/graph.h"

#include "common/io/output.h"
#include "filters/cfg/dump/assembly.h"
#include "filters/cfg/report/chosen_methods.h"
#include "filters/cfg/report/graph_label.h"

#define LOOP_COLOUR "\"#1864ab\""
#define FLOW_EDGE " [weight=4]\n"
#define BACK_EDGE " [dir=back color=" LOOP_COLOUR " penwidth=2]\n"
#define HANDLER_EDGE " [style=dashed]\n"
#define SLOW_EDGE " [color=\"#adb5bd\" arrowhead=empty]\n"

/* A node is a block, or one operation of the block in which ART gathers the slow paths. */
struct node {
    const struct block *block;
    const struct operation *slow_path; /* or null */
    struct loop *loop;                 /* whose box it is in, or null */
    const struct node *latest_source;  /* of a jump to the slow path */
};

struct graph {
    const struct listing *listing;
    size_t method_number;
    struct loops loops;
    ARRAY(struct node) nodes;
    struct map blocks_by_name, slow_paths_by_offset; /* indexes of nodes */
    const struct loop *open_box;
};

static void name_node(struct graph *graph, struct map *names, struct text name)
{
    *(size_t *)map_get(names, name, sizeof(size_t), nullptr) = graph->nodes.count - 1;
}

static struct node *find_node(const struct graph *graph, const struct map *names, struct text name)
{
    const size_t *index = map_find(names, name);
    return index ? &graph->nodes.items[*index] : nullptr;
}

static void add_slow_paths(struct graph *graph, const struct block *block)
{
    const struct listing *listing = graph->listing;

    for (size_t i = block->first; i < block->end; i++) {
        const struct operation *path = &listing->operations.items[i];
        if (path->first < path->end)
            *ARRAY_PUSH(&graph->nodes) = (struct node){block, path};
        for (size_t j = path->first; j < path->end; j++)
            name_node(graph, &graph->slow_paths_by_offset,
                      MAP_KEY(listing->instructions.items[j].offset));
    }
}

static void add_nodes(struct graph *graph)
{
    for (size_t i = 0; i < graph->listing->blocks.count; i++) {
        const struct block *block = &graph->listing->blocks.items[i];
        if (block_has_slow_paths(block)) {
            add_slow_paths(graph, block);
        } else {
            *ARRAY_PUSH(&graph->nodes) = (struct node){block, .loop = graph->loops.of_block[i]};
            name_node(graph, &graph->blocks_by_name, block->name);
        }
    }
}

static void print_id(const struct graph *graph, const struct node *node)
{
    buffer_printf(output_buffer(), "m%zun%td", graph->method_number, node - graph->nodes.items);
}

/* Closes and opens boxes until that of `loop` is the innermost. Graphviz lets one open again. */
static void enter_box(struct graph *graph, const struct loop *loop)
{
    const struct loop **open = &graph->open_box;

    for (; *open && *open != loop_at_depth(loop, (*open)->depth); *open = (*open)->outer)
        output_write(TEXT("}\n"));
    while (*open != loop) {
        *open = loop_at_depth(loop, *open ? (*open)->depth + 1 : 1);
        buffer_printf(output_buffer(), "subgraph cluster%zu_%zu {\ngraph [", graph->method_number,
                      (*open)->first_block);
        graph_label_loop(graph->listing, *open);
        output_write(TEXT(" labeljust=l fontsize=11 fontcolor=" LOOP_COLOUR " pencolor=" LOOP_COLOUR
                          " style=\"rounded,filled\" fillcolor=\"#1864ab0d\"]\n"));
    }
}

static void print_node(struct graph *graph, const struct node *node, bool is_brief)
{
    enter_box(graph, node->loop);
    print_id(graph, node);
    output_write(TEXT(" ["));
    if (node->slow_path)
        graph_label_slow_path(graph->listing, node->slow_path, is_brief);
    else
        graph_label_block(graph->listing, node->block, is_brief);
    output_write(TEXT("]\n"));
}

static void print_edge(const struct graph *graph, const struct node *from, const struct node *to,
                       const char *style)
{
    print_id(graph, from);
    output_write(TEXT(" -> "));
    print_id(graph, to);
    output_write(text_from(style));
}

/* A back edge goes to the header of a loop from within it. */
static bool is_back_edge(const struct node *from, const struct node *to)
{
    return to->loop && text_equals(map_key(to->loop), to->block->name) &&
           loop_at_depth(from->loop, to->loop->depth) == to->loop;
}

/* Names of no node are left out. One is SlowPaths, which ART makes a handler of the exit block. */
static void print_block_edges(const struct graph *graph, const struct node *from)
{
    const struct node *to;
    struct text name, successors = from->block->successors, handlers = from->block->handlers;

    while (dump_take_item(&successors, &name)) {
        to = find_node(graph, &graph->blocks_by_name, name);
        /* A back edge is written in reverse, or Graphviz may put a header below its loop. */
        if (to && is_back_edge(from, to))
            print_edge(graph, to, from, BACK_EDGE);
        else if (to)
            print_edge(graph, from, to, FLOW_EDGE);
    }
    while (dump_take_item(&handlers, &name))
        if ((to = find_node(graph, &graph->blocks_by_name, name)))
            print_edge(graph, from, to, HANDLER_EDGE);
}

/*
 * The dump does not say whose a slow path is, so that is read from the jumps in the code. This also
 * puts the path in the box of the first node that jumps to it.
 */
static void print_slow_edges(const struct graph *graph, const struct node *from)
{
    size_t first = from->slow_path ? from->slow_path->first : from->block->first_instruction;
    size_t end = from->slow_path ? from->slow_path->end : from->block->end_instruction;
    uint64_t target;

    for (size_t i = first; i < end; i++) {
        if (!assembly_find_jump(graph->listing->instructions.items[i].assembly, &target))
            continue;
        struct node *to = find_node(graph, &graph->slow_paths_by_offset, MAP_KEY(target));
        if (to && to != from && to->latest_source != from) {
            print_edge(graph, from, to, SLOW_EDGE);
            if (!to->latest_source)
                loop_add_weight(to->loop = from->loop, to->slow_path->weight);
            to->latest_source = from;
        }
    }
}

static void print_method(const struct annotated_reader *reader, size_t number, bool is_brief)
{
    struct graph graph = {&reader->listing, number, loops_find(&reader->listing)};

    add_nodes(&graph);
    buffer_printf(output_buffer(), "subgraph cluster%zu {\n", number);
    graph_label_method(reader);
    output_write(TEXT("\n"));
    for (size_t i = 0; i < graph.nodes.count; i++) {
        if (!graph.nodes.items[i].slow_path)
            print_block_edges(&graph, &graph.nodes.items[i]);
        print_slow_edges(&graph, &graph.nodes.items[i]);
    }
    for (size_t i = 0; i < graph.nodes.count; i++)
        print_node(&graph, &graph.nodes.items[i], is_brief);
    enter_box(&graph, nullptr);
    output_write(TEXT("}\n"));

    loops_release(&graph.loops);
    free(graph.nodes.items);
    map_release(&graph.blocks_by_name);
    map_release(&graph.slow_paths_by_offset);
}

void graph_print(struct annotated_reader *reader, bool is_brief)
{
    struct chosen_methods chosen = chosen_methods_read(reader);

    output_write(TEXT("digraph cfg {\n"
                      "graph [fontname=Helvetica fontsize=13 labelloc=t pencolor=transparent "
                      "nodesep=0.3 ranksep=0.3]\n"
                      "node [fontname=Helvetica fontsize=10 shape=plain]\n"
                      "edge [color=\"#495057\" arrowsize=0.7]\n"));
    for (size_t number = 0; chosen_methods_next(&chosen, reader); number++)
        print_method(reader, number, is_brief);
    output_write(TEXT("}\n"));
}
