#include "filters/cfg/report/weight_table.h"

#include <unistd.h>

#include "common/io/terminal.h"

/* In a narrower window, instructions need the room that bars would take. */
enum { WIDE_WINDOW = 120 };

struct weight_table weight_table_start(int format, const struct weighed_event *event,
                                       const enum field_role *roles)
{
    static const char *const headings[] = {"offset", "block",       "loop",
                                           "op",     "instruction", "method"};
    bool has_bars = roles[INSTRUCTION] == UNUSED || terminal_width(STDOUT_FILENO) >= WIDE_WINDOW;
    struct table table;
    struct buffer title = {};

    table_start(&table, format, TABLE_TSV);
    buffer_add(&title, TEXT("Shares of "));
    weighed_event_describe(&title, event, event->total);
    table_set_title(&table, buffer_text(&title));
    buffer_release(&title);

    table_add_column(&table, TEXT("share"), has_bars ? COLUMN_SHARE : COLUMN_PERCENT);
    table_add_column(&table, TEXT("weight"), event->is_time ? COLUMN_NANOSECONDS : COLUMN_AMOUNT);
    for (enum code_field field = 0; field < CODE_FIELD_COUNT; field++)
        if (roles[field] != UNUSED)
            table_add_column(&table, text_from(headings[field]),
                             roles[field] == KEY ? COLUMN_NAME : COLUMN_DETAIL);
    return (struct weight_table){table, event, roles};
}

/* People get 0x0000006d as 0x6d. */
static void add_short_offset(struct table *table, struct text address)
{
    struct text digits = text_after(address, strlen("0x"));

    while (digits.length > 1 && *digits.data == '0')
        digits = text_after(digits, 1);
    buffer_printf(table_begin_number(table), "0x%.*s", (int)digits.length, digits.data);
    table_end_cell(table);
}

void weight_table_add_row(struct weight_table *table, uint128 weight, const struct text *fields)
{
    struct table *cells = &table->table;

    table_add_share(cells, (double)weight, (double)table->event->total);
    table_add_integer(cells, (int128)weight);
    for (enum code_field field = 0; field < CODE_FIELD_COUNT; field++) {
        if (table->roles[field] == UNUSED)
            continue;
        if (field == OFFSET && table_is_for_people(cells))
            add_short_offset(cells, fields[field]);
        else
            (field == LOOP ? table_add_label : table_add_text)(cells, fields[field]);
    }
}
