#include "common/report/display.h"

#include "common/base/utf8.h"
#include "common/number/format.h"
#include "common/number/units.h"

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
        format_percent(out, value, 1);
        break;
    case COLUMN_RATIO:
        buffer_add_byte(out, value < 1 ? '-' : '+');
        format_percent(out, value < 1 ? 1 - value : value - 1, 1);
        break;
    default:
        units_add_amount(out, value);
    }
}

/* Exact parsing is the quick way, but sums outgrow it. */
static double value_of(struct buffer *digits)
{
    uint64_t whole;
    if (number_parse_unsigned(buffer_text(digits), &whole))
        return (double)whole;
    return strtod(buffer_string(digits), NULL);
}

void display_end_cell(struct display *display, enum column_kind kind)
{
    struct buffer *cell = &display->cell;

    if (kind > COLUMN_NUMBER && cell->length) {
        double value = value_of(cell);
        cell->length = 0;
        if (kind == COLUMN_MEASURE && display->unit_scale != 0)
            add_readable(cell, display->unit_kind, value * display->unit_scale);
        else
            add_readable(cell, kind, value);
    }
    struct text text = arena_copy(&display->texts, buffer_text(cell));
    *ARRAY_PUSH(&display->cells) =
        (struct display_cell){text.data, (uint32_t)text.length, (uint32_t)utf8_width(text)};
    cell->length = 0;
}

void display_end_row(struct display *display)
{
    *ARRAY_PUSH(&display->remarks) = display->remark;
    display->remark = (struct display_remark){0};
    display->unit_scale = 0;
}

void display_release(struct display *display)
{
    buffer_release(&display->cell);
    free(display->cells.items);
    free(display->remarks.items);
    arena_release(&display->texts);
}
