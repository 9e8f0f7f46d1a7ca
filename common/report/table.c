#include "common/report/table.h"

#include <math.h>
#include <unistd.h>

#include "common/base/escape.h"
#include "common/io/output.h"
#include "common/number/format.h"
#include "common/report/display.h"
#include "common/report/layout.h"
#include "common/report/markdown.h"

const char *const TABLE_FORMATS[] = {TABLE_FORMAT_NAMES, nullptr};

static void (*const ESCAPES[])(struct buffer *, struct text) = {
    [TABLE_PEOPLE] = escape_terminal, [TABLE_TSV] = escape_tsv,           [TABLE_CSV] = escape_csv,
    [TABLE_JSON] = escape_json,       [TABLE_MARKDOWN] = escape_terminal,
};

void table_start(struct table *table, int format, enum table_format piped)
{
    if (format == TABLE_UNCHOSEN)
        format = isatty(STDOUT_FILENO) ? TABLE_PEOPLE : piped;
    *table = (struct table){.format = format, .out = output_buffer()};
    if (format == TABLE_PEOPLE || format == TABLE_MARKDOWN) {
        table->display = memory_new(1, sizeof *table->display);
        table->out = &table->display->cell;
    }
}

void table_add_column(struct table *table, struct text name, enum column_kind kind)
{
    struct table_column column = {.name = name};
    bool first = table->columns.count == 0;

    if (table->display) {
        struct text heading = display_keep(table->display, name);
        *ARRAY_PUSH(&table->display->columns) = (struct display_column){heading, kind};
    } else if (table->format == TABLE_JSON) {
        buffer_add_byte(&column.lead, first ? '{' : ',');
        escape_json(&column.lead, name);
        buffer_add_byte(&column.lead, ':');
    } else if (!first) {
        buffer_add_byte(&column.lead, table->format == TABLE_CSV ? ',' : '\t');
    }
    *ARRAY_PUSH(&table->columns) = column;
}

static void write_header(struct table *table)
{
    for (size_t i = 0; i < table->columns.count; i++) {
        buffer_add(table->out, buffer_text(&table->columns.items[i].lead));
        ESCAPES[table->format](table->out, table->columns.items[i].name);
    }
    buffer_add_byte(table->out, '\n');
}

static void begin_row(struct table *table)
{
    if (table->format == TABLE_JSON)
        buffer_add(table->out, table->row_count ? TEXT(",\n") : TEXT("[\n"));
    else if (!table->display && table->row_count == 0)
        write_header(table);
}

static inline struct buffer *begin_cell(struct table *table)
{
    const struct buffer *lead = &table->columns.items[table->next_column].lead;

    if (table->next_column == 0)
        begin_row(table);
    if (lead->length == 1)
        buffer_add_byte(table->out, *lead->data);
    else
        buffer_add(table->out, buffer_text(lead));
    return table->out;
}

struct buffer *table_begin_number(struct table *table)
{
    return begin_cell(table);
}

void table_end_cell(struct table *table)
{
    if (table->display)
        display_end_cell(table->display, table->next_column);
    if (++table->next_column < table->columns.count)
        return;
    table->next_column = 0;
    table->row_count++;
    if (table->display) {
        display_end_row(table->display);
    } else {
        buffer_add_byte(table->out, table->format == TABLE_JSON ? '}' : '\n');
        output_drain();
    }
}

void table_add_text(struct table *table, struct text text)
{
    ESCAPES[table->format](begin_cell(table), text);
    table_end_cell(table);
}

void table_add_undefined(struct table *table)
{
    struct buffer *out = begin_cell(table);
    if (table->format == TABLE_JSON)
        buffer_add(out, TEXT("null"));
    table_end_cell(table);
}

void table_add_label(struct table *table, struct text text)
{
    if (text.length)
        table_add_text(table, text);
    else
        table_add_undefined(table);
}

void table_add_integer(struct table *table, int128 value)
{
    format_signed(begin_cell(table), value);
    table_end_cell(table);
}

void table_add_decimal(struct table *table, struct decimal value)
{
    decimal_format(begin_cell(table), value);
    table_end_cell(table);
}

void table_add_fixed(struct table *table, int128 value, unsigned places)
{
    format_fixed(begin_cell(table), value, places);
    table_end_cell(table);
}

static void add_finite(struct table *table, double value, unsigned precision,
                       void (*format)(struct buffer *, double, unsigned))
{
    if (!isfinite(value)) {
        table_add_undefined(table);
        return;
    }
    format(begin_cell(table), value, precision);
    table_end_cell(table);
}

void table_add_double(struct table *table, double value, unsigned places)
{
    add_finite(table, value, places, format_double);
}

void table_add_significant(struct table *table, double value, unsigned digits)
{
    add_finite(table, value, digits, format_significant);
}

void table_add_share(struct table *table, double part, double total)
{
    table_add_double(table, share_of(part, total), 6);
}

bool table_set_unit(struct table *table, struct text unit)
{
    return table->display && display_set_unit(table->display, unit);
}

void table_set_remark(struct table *table, enum table_tone tone, const char *remark)
{
    if (table->display) {
        table->display->row.tone = tone;
        table->display->row.remark = remark;
    }
}

void table_set_title(struct table *table, struct text title)
{
    if (table->display)
        table->display->title = display_keep(table->display, title);
}

void table_add_note(struct table *table, struct text note)
{
    if (table->display)
        *ARRAY_PUSH(&table->display->notes) = display_keep(table->display, note);
}

void table_finish(struct table *table)
{
    if (table->display) {
        (table->format == TABLE_MARKDOWN ? markdown_print : layout_print)(table->display);
        display_release(table->display);
        free(table->display);
    } else if (table->format == TABLE_JSON) {
        buffer_add(table->out, table->row_count ? TEXT("\n]\n") : TEXT("[]\n"));
    } else if (table->row_count == 0) {
        write_header(table);
    }
    for (size_t i = 0; i < table->columns.count; i++)
        buffer_release(&table->columns.items[i].lead);
    free(table->columns.items);
}
