#include "common/report/display.h"

#include "common/base/utf8.h"
#include "common/number/format.h"
#include "common/number/units.h"

struct text display_keep(struct display *display, struct text text)
{
    struct buffer printable = {};

    escape_terminal(&printable, text);
    text = arena_copy(&display->texts, buffer_text(&printable));
    buffer_release(&printable);
    return text;
}

bool display_set_unit(struct display *display, struct text unit)
{
    static const struct {
        const char *name;
        enum column_kind kind;
        double scale;
    } units[] = {
        {"ns", COLUMN_NANOSECONDS, 1},   {"us", COLUMN_NANOSECONDS, 1e3},
        {"µs", COLUMN_NANOSECONDS, 1e3}, {"ms", COLUMN_NANOSECONDS, 1e6},
        {"s", COLUMN_NANOSECONDS, 1e9},  {"B", COLUMN_BYTES, 1},
        {"bytes", COLUMN_BYTES, 1},      {"KiB", COLUMN_BYTES, 1024},
        {"MiB", COLUMN_BYTES, 1048576},
    };

    for (size_t i = 0; i < COUNT_OF(units) && unit.length; i++) {
        if (text_equals(unit, text_from(units[i].name))) {
            display->unit_kind = units[i].kind;
            display->unit_scale = units[i].scale;
        }
    }
    return display->unit_scale != 0;
}

static void add_change(struct buffer *out, double change)
{
    buffer_add_byte(out, change < 0 ? '-' : '+');
    format_percent(out, change < 0 ? -change : change, 1);
}

static void add_readable(struct buffer *out, enum column_kind kind, double value)
{
    switch (kind) {
    case COLUMN_NANOSECONDS:
        units_add_time(out, value);
        break;
    case COLUMN_MILLISECONDS:
        units_add_time(out, value * 1e6);
        break;
    case COLUMN_BYTES:
        units_add_size(out, value);
        break;
    case COLUMN_SHARE:
    case COLUMN_PERCENT:
        format_percent(out, value, 1);
        break;
    case COLUMN_CHANGE:
        add_change(out, value);
        break;
    case COLUMN_RATIO:
        add_change(out, value - 1);
        break;
    default:
        units_add_amount(out, value);
    }
}

/* strtod is slow, so it gets only what is no small whole number. */
static double value_of(struct buffer *digits)
{
    uint64_t whole;
    if (number_parse_unsigned(buffer_text(digits), &whole))
        return (double)whole;
    return strtod(buffer_string(digits), nullptr);
}

void display_end_cell(struct display *display, size_t column)
{
    struct display_column *place = &display->columns.items[column];
    struct buffer *cell = &display->cell;

    if (!cell->length)
        return;
    if (place->kind > COLUMN_NUMBER) {
        double value = value_of(cell);
        cell->length = 0;
        if (place->kind == COLUMN_MEASURE && display->unit_scale != 0)
            add_readable(cell, display->unit_kind, value * display->unit_scale);
        else
            add_readable(cell, place->kind, value);
    }
    struct text text = arena_copy(&display->texts, buffer_text(cell));
    size_t width = utf8_width(text);
    *ARRAY_PUSH(&display->cells) =
        (struct display_cell){text.data, (uint32_t)text.length, (uint32_t)width, (uint32_t)column};
    place->widest_cell = MAX(place->widest_cell, width);
    display->row.cell_count++;
    cell->length = 0;
}

void display_end_row(struct display *display)
{
    size_t remark_width = display->row.remark ? utf8_width(text_from(display->row.remark)) : 0;

    display->widest_remark = MAX(display->widest_remark, remark_width);
    *ARRAY_PUSH(&display->rows) = display->row;
    display->row = (struct display_row){.first_cell = display->cells.count};
    display->unit_scale = 0;
}

static int compare_columns(const void *column, const void *cell)
{
    return ORDER_OF(*(const size_t *)column, ((const struct display_cell *)cell)->column);
}

const struct display_cell *display_cell_at(const struct display *display, size_t row, size_t column)
{
    static const struct display_cell empty = {""};
    const struct display_row *found = &display->rows.items[row];

    if (!found->cell_count)
        return &empty;
    const struct display_cell *cell = bsearch(&column, display->cells.items + found->first_cell,
                                              found->cell_count, sizeof *cell, compare_columns);
    return cell ? cell : &empty;
}

void display_release(struct display *display)
{
    buffer_release(&display->cell);
    free(display->columns.items);
    free(display->rows.items);
    free(display->cells.items);
    free(display->notes.items);
    arena_release(&display->texts);
}
