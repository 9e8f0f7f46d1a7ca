#include "common/report/layout.h"

#include <math.h>
#include <unistd.h>

#include "common/base/utf8.h"
#include "common/io/output.h"
#include "common/io/terminal.h"
#include "common/report/elide.h"

enum { GAP = 2, WIDEST_BAR = 10, NARROWEST_BAR = 4, NARROWEST_TEXT = 20, PANEL_TEXT = 36 };
enum { NARROWEST_DETAIL = 12, TEXT_BESIDE_DETAIL = 24, WIDEST_CALL = 60 };

struct column {
    size_t index; /* among a row's cells */
    enum column_kind kind;
    struct text heading;
    size_t full_width, width;
    size_t call_width; /* what keeps the calls that end its names whole; see elide.h */
    struct elision elision;
};

typedef ARRAY(struct column *) column_list;

struct layout {
    const struct display *display;
    size_t row_count, window;
    size_t room; /* the window, less the remarks */
    size_t bar_width, panels_printed;
    size_t call_cap; /* how far a column may pass the cap on text, to reach its call_width */
    bool coloured;
    struct buffer *out;
    size_t owed_blanks; /* written only before more text, so that no line ends in blanks */
};

static const struct display_cell *cell_at(const struct layout *layout, size_t row,
                                          const struct column *column)
{
    return display_cell_at(layout->display, row, column->index);
}

static size_t room_for_bar(const struct layout *layout, const struct column *column)
{
    return column->kind == COLUMN_SHARE ? 1 + layout->bar_width : 0;
}

/* Cuts the text columns to `cap`, and returns the width of them all. */
static size_t apply_cap(const struct layout *layout, const column_list *panel, size_t cap)
{
    size_t total = 0;
    for (size_t i = 0; i < panel->count; i++) {
        struct column *column = panel->items[i];
        size_t least = MAX(column->heading.length, MIN(column->call_width, layout->call_cap));
        size_t own_cap =
            column->kind == COLUMN_DETAIL ? cap - NARROWEST_TEXT + NARROWEST_DETAIL : cap;
        size_t allowed = column_is_text(column->kind) ? MAX(own_cap, least) : SIZE_MAX;
        column->width = MIN(column->full_width, allowed);
        total += (i ? GAP : 0) + column->width + room_for_bar(layout, column);
    }
    return total;
}

static bool fits(const struct layout *layout, const column_list *panel, size_t cap)
{
    return apply_cap(layout, panel, cap) <= layout->room;
}

static void fit(struct layout *layout, const column_list *panel)
{
    if (fits(layout, panel, SIZE_MAX))
        return;
    size_t cap = MAX(layout->room, NARROWEST_TEXT);
    layout->call_cap = WIDEST_CALL;
    while (!fits(layout, panel, cap) && cap > NARROWEST_TEXT)
        cap--;
    while (!fits(layout, panel, cap) && layout->call_cap > cap)
        layout->call_cap--;
    layout->call_cap = 0;
}

/* Drops details and shortens bars, as far as the text needs room. */
static void make_room(struct layout *layout, column_list *shown)
{
    layout->call_cap = WIDEST_CALL;
    layout->bar_width = NARROWEST_BAR;
    for (size_t i = shown->count; i--;)
        if (shown->items[i]->kind == COLUMN_DETAIL && !fits(layout, shown, TEXT_BESIDE_DETAIL))
            memmove(&shown->items[i], &shown->items[i + 1],
                    (--shown->count - i) * sizeof *shown->items);
    layout->bar_width = WIDEST_BAR;
    while (layout->bar_width > NARROWEST_BAR && !fits(layout, shown, NARROWEST_TEXT))
        layout->bar_width--;
    layout->call_cap = 0;
}

static void elide(const struct layout *layout, struct column *column)
{
    column->elision = elision_new(column->width);
    for (size_t row = 0; row < layout->row_count && column->width < column->full_width; row++) {
        const struct display_cell *cell = cell_at(layout, row, column);
        if (cell->width > column->width)
            elision_add(&column->elision, display_cell_text(cell));
    }
    elision_solve(&column->elision);
}

static void put(struct layout *layout, struct text text, const char *style)
{
    if (!text.length)
        return;
    bool styled = style && layout->coloured;
    buffer_add_repeated(layout->out, ' ', layout->owed_blanks);
    layout->owed_blanks = 0;
    if (styled)
        buffer_add_string(layout->out, style);
    buffer_add(layout->out, text);
    if (styled)
        buffer_add_string(layout->out, TERMINAL_PLAIN);
}

static void put_aligned(struct layout *layout, const struct column *column, struct text text,
                        size_t width, const char *style)
{
    size_t slack = column->width > width ? column->width - width : 0;
    layout->owed_blanks += column_is_text(column->kind) ? 0 : slack;
    put(layout, text, style);
    layout->owed_blanks += column_is_text(column->kind) ? slack : 0;
}

static void put_bar(struct layout *layout, double percent, const char *style)
{
    static const char *const eighths[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
    double fraction = MIN(MAX(percent, 0), 100) / 100;
    size_t length = (size_t)lround(fraction * 8 * (double)layout->bar_width), width = 0;
    char bar[WIDEST_BAR * sizeof "█"], *end = bar;

    for (; length; length -= MIN(length, 8), width++)
        end = stpcpy(end, eighths[MIN(length, 8)]);
    layout->owed_blanks++;
    put(layout, text_between(bar, end), style);
    layout->owed_blanks += layout->bar_width - width;
}

static void put_cell(struct layout *layout, struct column *column, size_t row, const char *tone)
{
    const struct display_cell *cell = cell_at(layout, row, column);
    struct text text = display_cell_text(cell);
    size_t width = cell->width;

    if (width > column->width) {
        text = elided_text(elision_add(&column->elision, text));
        width = utf8_width(text);
    }
    put_aligned(layout, column, text, width, column->kind >= COLUMN_CHANGE ? tone : nullptr);
    if (column->kind == COLUMN_SHARE)
        put_bar(layout, strtod(cell->text, nullptr), tone ? tone : TERMINAL_CYAN);
}

static void end_line(struct layout *layout)
{
    buffer_add_byte(layout->out, '\n');
    layout->owed_blanks = 0;
    output_drain();
}

static void print_headings(struct layout *layout, const column_list *panel)
{
    for (size_t i = 0; i < panel->count; i++) {
        const struct column *column = panel->items[i];
        struct text heading = column->heading;
        put_aligned(layout, column, heading, utf8_width(heading), TERMINAL_BOLD);
        layout->owed_blanks += GAP + room_for_bar(layout, column);
    }
    end_line(layout);
}

static void print_row(struct layout *layout, const column_list *panel, size_t row)
{
    static const char *const tones[] = {
        [TONE_GOOD] = TERMINAL_GREEN, [TONE_BAD] = TERMINAL_RED, [TONE_NOTABLE] = TERMINAL_YELLOW};
    const struct display_row *found = &layout->display->rows.items[row];

    for (size_t i = 0; i < panel->count; i++) {
        put_cell(layout, panel->items[i], row, tones[found->tone]);
        layout->owed_blanks += GAP;
    }
    if (found->remark)
        put(layout, text_from(found->remark), tones[found->tone]);
    end_line(layout);
}

static bool says_anything(const struct layout *layout, const column_list *panel, size_t row)
{
    for (size_t i = 0; i < panel->count; i++)
        if (panel->items[i]->kind != COLUMN_NAME && cell_at(layout, row, panel->items[i])->width)
            return true;
    return false;
}

/* Only the first panel has the rows that would show nothing but their names. */
static void print_panel(struct layout *layout, const column_list *panel)
{
    bool is_first = layout->panels_printed++ == 0;

    if (!is_first)
        end_line(layout);
    fit(layout, panel);
    for (size_t i = 0; i < panel->count; i++)
        elide(layout, panel->items[i]);
    print_headings(layout, panel);
    for (size_t row = 0; row < layout->row_count; row++)
        if (is_first || says_anything(layout, panel, row))
            print_row(layout, panel, row);
    for (size_t i = 0; i < panel->count; i++)
        elision_release(&panel->items[i]->elision);
}

static void print_in_panels(struct layout *layout, const column_list *all)
{
    column_list panel = {};

    for (size_t i = 0; i < all->count; i++)
        if (all->items[i]->kind == COLUMN_NAME)
            *ARRAY_PUSH(&panel) = all->items[i];
    size_t names = panel.count;
    /* Where the names fill the window on their own, panels would only repeat the overflow. */
    bool worthwhile = apply_cap(layout, &panel, NARROWEST_TEXT) + NARROWEST_TEXT <= layout->room;
    size_t cap = PANEL_TEXT;
    while (cap > NARROWEST_TEXT && 2 * apply_cap(layout, &panel, cap) > layout->room)
        cap--;

    for (size_t i = 0; i < all->count; i++) {
        if (all->items[i]->kind == COLUMN_NAME)
            continue;
        *ARRAY_PUSH(&panel) = all->items[i];
        if (worthwhile && panel.count > names + 1 && !fits(layout, &panel, cap)) {
            panel.count--;
            print_panel(layout, &panel);
            panel.count = names;
            *ARRAY_PUSH(&panel) = all->items[i];
        }
    }
    print_panel(layout, &panel);
    free(panel.items);
}

/* Text outside the grid wraps between words. */
static void print_paragraph(struct layout *layout, struct text words, const char *style)
{
    while (words.length) {
        put(layout, text_take_line(&words, (double)layout->window, utf8_measure), style);
        end_line(layout);
    }
}

void layout_print(const struct display *display)
{
    size_t window = terminal_width(STDOUT_FILENO);
    size_t remarks = display->widest_remark ? GAP + display->widest_remark : 0;
    struct layout layout = {.display = display,
                            .row_count = display->rows.count,
                            .window = window,
                            .room = window - MIN(remarks, window),
                            .coloured = terminal_takes_colour(STDOUT_FILENO),
                            .out = output_buffer()};
    struct column *all = memory_new(display->columns.count, sizeof *all);
    column_list shown = {};

    for (size_t i = 0; i < display->columns.count; i++) {
        const struct display_column *given = &display->columns.items[i];
        size_t heading_width = utf8_width(given->heading);
        all[i] =
            (struct column){i, given->kind, given->heading, MAX(given->widest_cell, heading_width)};
        if (display_shows_column(display, i))
            *ARRAY_PUSH(&shown) = &all[i];
    }
    for (size_t i = 0; i < display->cells.count; i++) {
        const struct display_cell *cell = &display->cells.items[i];
        size_t call_width = elision_width_for_call(display_cell_text(cell));
        all[cell->column].call_width = MAX(all[cell->column].call_width, call_width);
    }
    make_room(&layout, &shown);

    print_paragraph(&layout, display->title, TERMINAL_BOLD);
    if (fits(&layout, &shown, NARROWEST_TEXT))
        print_panel(&layout, &shown);
    else
        print_in_panels(&layout, &shown);
    for (size_t i = 0; i < display->notes.count; i++)
        print_paragraph(&layout, display->notes.items[i], nullptr);
    free(shown.items);
    free(all);
}
