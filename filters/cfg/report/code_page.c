#include "filters/cfg/report/code_page.h"

#include <inttypes.h>
#include <unistd.h>

#include "common/base/escape.h"
#include "common/base/utf8.h"
#include "common/io/output.h"
#include "common/io/terminal.h"
#include "common/report/elide.h"
#include "filters/cfg/dump/assembly.h"
#include "filters/cfg/dump/loops.h"
#include "filters/cfg/report/code_lines.h"

enum {
    GAP = 2,
    SHARE_WIDTH = 6,
    WEIGHT_WIDTH = 7,
    OFFSET_WIDTH = 6,
    NARROWEST_CODE = 20,
    WIDEST_CODE = 48
};
enum { MARGIN_COLUMN = SHARE_WIDTH + GAP + WEIGHT_WIDTH + GAP };

/* The least share of its method, in thousandths, that makes a line hot or warm. */
enum { HOT = 50, WARM = 5 };

struct page {
    const struct listing *listing;
    const struct weighed_event *event;
    struct loops loops;
    struct code_line *lines;
    size_t window, margin_width, code_width;
    bool is_coloured;

    struct buffer cell; /* the text that is put next */
    size_t column;      /* where the next cell starts */
    size_t filled;      /* how many columns of the line are written */
};

/* Writes the cell, cut at the edge of the window, and empties it. */
static void put_cell(struct page *page, const char *style)
{
    struct buffer *out = output_buffer();
    struct text text = buffer_text(&page->cell);
    size_t width = utf8_width(text), room = page->window - MIN(page->column, page->window);
    bool is_styled = style && page->is_coloured;

    page->cell.length = 0;
    if (!width || !room)
        return;
    buffer_add_repeated(out, ' ', page->column - page->filled);
    buffer_add_string(out, is_styled ? style : "");
    buffer_add(out, width > room ? utf8_head(text, room - 1) : text);
    buffer_add_string(out, width > room ? "…" : "");
    buffer_add_string(out, is_styled ? TERMINAL_PLAIN : "");
    page->filled = page->column += width;
}

static void put_left(struct page *page, size_t width, const char *style)
{
    size_t end = page->column + width;

    put_cell(page, style);
    page->column = MAX(page->column, end) + GAP;
}

static void put_right(struct page *page, size_t width, const char *style)
{
    size_t needed = utf8_width(buffer_text(&page->cell));

    page->column += width - MIN(needed, width);
    put_left(page, 0, style);
}

static void end_line(struct page *page)
{
    output_write(TEXT("\n"));
    page->column = page->filled = 0;
}

static const struct loop *loop_of_line(const struct page *page, size_t line)
{
    if (line >= page->listing->instructions.count)
        return nullptr;
    return page->loops.of_block[page->lines[line].block - page->listing->blocks.items];
}

/*
 * Draws a margin stroke for each loop around a line, as `corner` where `beside` is not in the loop.
 */
static void put_margin(struct page *page, size_t line, size_t beside, const char *corner)
{
    const struct loop *own = loop_of_line(page, line), *other = loop_of_line(page, beside);

    page->column = MAX(page->column, MARGIN_COLUMN);
    size_t end = page->column + page->margin_width;
    for (size_t depth = 1; own && depth <= own->depth; depth++)
        buffer_add_string(&page->cell,
                          loop_at_depth(own, depth) == loop_at_depth(other, depth) ? "│" : corner);
    put_cell(page, TERMINAL_CYAN);
    page->column = end;
}

static void add_titled_share(struct page *page, struct text name, uint128 weight)
{
    escape_terminal(&page->cell, name);
    if (weight) {
        buffer_add(&page->cell, TEXT(": "));
        add_share_of(&page->cell, weight, page->event->total);
    }
}

static bool starts_operation(const struct page *page, size_t line)
{
    return !line || page->lines[line].operation != page->lines[line - 1].operation;
}

/* An operation is named beside its first instruction, unless a heading names it. */
static struct text operation_beside(const struct page *page, size_t line)
{
    const struct code_line *code = &page->lines[line];
    struct text name = starts_operation(page, line) ? operation_name(code->operation) : TEXT("");

    return block_has_slow_paths(code->block) || text_equals(name, code->block->name) ? TEXT("")
                                                                                     : name;
}

static void print_slow_path_heading(struct page *page, size_t line)
{
    const struct operation *path = page->lines[line].operation;

    put_margin(page, line, line, "");
    page->column += GAP;
    add_titled_share(page, operation_name(path), path->weight);
    put_cell(page, TERMINAL_FAINT);
    end_line(page);
}

static void print_block_heading(struct page *page, size_t line)
{
    const struct block *block = page->lines[line].block;
    const struct loop *own = loop_of_line(page, line), *before = loop_of_line(page, line - 1);

    put_margin(page, line, line - 1, "┌");
    add_titled_share(page, block->name, block->weight);
    put_left(page, 0, TERMINAL_BOLD);
    for (size_t depth = 1; own && depth <= own->depth; depth++) {
        const struct loop *loop = loop_at_depth(own, depth);
        if (loop == loop_at_depth(before, depth))
            continue;
        buffer_add(&page->cell, TEXT("loop "));
        add_titled_share(page, map_key(loop), loop->weight);
        put_left(page, 0, TERMINAL_CYAN);
    }
    end_line(page);
}

static const char *style_of(uint128 weight, uint128 method_weight)
{
    if (!weight || 1000 * weight < WARM * method_weight)
        return nullptr;
    return 1000 * weight < HOT * method_weight ? TERMINAL_YELLOW : TERMINAL_RED;
}

static void print_instruction(struct page *page, size_t line)
{
    const struct code_line *code = &page->lines[line];
    uint64_t weight = code->instruction->weight;
    const char *style = style_of(weight, page->listing->weight);

    if (weight)
        add_share_of(&page->cell, weight, page->event->total);
    put_right(page, SHARE_WIDTH, style);
    if (weight)
        weighed_event_add_weight(&page->cell, page->event, weight);
    put_right(page, WEIGHT_WIDTH, style);
    put_margin(page, line, line + 1, "└");
    buffer_printf(&page->cell, "%" PRIx64, code->instruction->offset);
    put_right(page, OFFSET_WIDTH, style);
    assembly_add_printable(&page->cell, code->instruction->assembly);
    put_left(page, page->code_width, style);
    escape_terminal(&page->cell, operation_beside(page, line));
    put_cell(page, TERMINAL_FAINT);
    end_line(page);
}

static void print_method_heading(struct page *page, struct text name)
{
    escape_terminal(&page->cell, name);
    elide_in_place(&page->cell, MAX(page->window, NARROWEST_CODE));
    put_cell(page, TERMINAL_BOLD);
    end_line(page);

    struct buffer summary = {};
    add_share_of(&summary, page->listing->weight, page->event->total);
    buffer_add(&summary, TEXT(" of "));
    weighed_event_describe(&summary, page->event, page->event->total);
    escape_terminal(&page->cell, buffer_text(&summary));
    put_cell(page, nullptr);
    end_line(page);
    buffer_release(&summary);
}

static void print_column_headings(struct page *page)
{
    size_t offset = MARGIN_COLUMN + page->margin_width;

    buffer_printf(&page->cell, "%*s  %*s", SHARE_WIDTH, "share", WEIGHT_WIDTH, "weight");
    put_left(page, offset - GAP, TERMINAL_BOLD);
    buffer_printf(&page->cell, "%*s  %-*s  op", OFFSET_WIDTH, "offset", (int)page->code_width,
                  "instruction");
    put_cell(page, TERMINAL_BOLD);
    end_line(page);
}

/* Operations start after the longest instruction, or as far right as leaves room for them. */
static void measure(struct page *page)
{
    size_t count = page->listing->instructions.count, longest_code = 0, longest_operation = 0;

    for (size_t i = 0; i < count; i++) {
        const struct loop *loop = loop_of_line(page, i);
        page->margin_width = MAX(page->margin_width, loop ? loop->depth + 1 : 0);
        longest_code = MAX(longest_code, page->lines[i].instruction->assembly.length);
        longest_operation = MAX(longest_operation, operation_beside(page, i).length);
    }

    size_t taken =
        MARGIN_COLUMN + page->margin_width + OFFSET_WIDTH + longest_operation + 2 * (size_t)GAP;
    size_t left = page->window - MIN(taken, page->window);
    page->code_width = MAX(MIN(MIN(longest_code, WIDEST_CODE), left), NARROWEST_CODE);
}

void code_page_print(const struct annotated_reader *reader)
{
    const struct listing *listing = &reader->listing;
    struct page page = {listing,
                        &reader->event,
                        loops_find(listing),
                        code_lines_of(listing),
                        terminal_width(STDOUT_FILENO),
                        .is_coloured = terminal_takes_colour(STDOUT_FILENO)};

    measure(&page);
    print_method_heading(&page, reader->name);
    print_column_headings(&page);
    for (size_t i = 0; i < listing->instructions.count; i++) {
        if (!i || page.lines[i].block != page.lines[i - 1].block)
            print_block_heading(&page, i);
        if (block_has_slow_paths(page.lines[i].block) && starts_operation(&page, i))
            print_slow_path_heading(&page, i);
        print_instruction(&page, i);
    }
    loops_release(&page.loops);
    free(page.lines);
    buffer_release(&page.cell);
}
