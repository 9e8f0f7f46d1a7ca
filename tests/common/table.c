#include "common/report/table.h"

#include <math.h>

#include "common/io/terminal.h"
#include "tests/support/child.h"

static int format;

static void print_a_comparison(void)
{
    static const struct {
        const char *name, *unit;
        double mean, ratio;
        enum table_tone tone;
        const char *remark;
    } rows[] = {
        {"time", "ms", 1500, 1.25, TONE_BAD, "slower"},
        {"heap", "KiB", 2048, 0.9, TONE_GOOD, "smaller"},
        {"a\tb", "laps", 1234567, INFINITY},
    };
    struct table table;

    table_start(&table, format, TABLE_CSV);
    table_add_column(&table, TEXT("name"), COLUMN_NAME);
    table_add_column(&table, TEXT("mean"), COLUMN_MEASURE);
    table_add_column(&table, TEXT("ratio"), COLUMN_RATIO);
    table_add_column(&table, TEXT("note"), COLUMN_TEXT);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        table_set_unit(&table, text_from(rows[i].unit));
        table_set_remark(&table, rows[i].tone, rows[i].remark);
        table_add_text(&table, text_from(rows[i].name));
        table_add_significant(&table, rows[i].mean, 7);
        table_add_double(&table, rows[i].ratio, 2);
        table_add_label(&table, TEXT(""));
    }
    table_finish(&table);
}

static void assert_comparison(int chosen, int columns, const char *expected)
{
    format = chosen;
    assert_child(print_a_comparison, columns, 0, expected);
}

TEST(programs_get_every_digit_and_no_remark)
{
    assert_comparison(TABLE_TSV, 80,
                      "name\tmean\tratio\tnote\n"
                      "time\t1500\t1.25\t\nheap\t2048\t0.90\t\na\\tb\t1234567\t\t\n");
    assert_comparison(TABLE_UNCHOSEN, ON_PIPE,
                      "\"name\",\"mean\",\"ratio\",\"note\"\n"
                      "\"time\",1500,1.25,\n\"heap\",2048,0.90,\n\"a\tb\",1234567,,\n");
    assert_comparison(
        TABLE_JSON, ON_PIPE,
        "[\n{\"name\":\"time\",\"mean\":1500,\"ratio\":1.25,\"note\":null},\n"
        "{\"name\":\"heap\",\"mean\":2048,\"ratio\":0.90,\"note\":null},\n"
        "{\"name\":\"a\\u0009b\",\"mean\":1234567,\"ratio\":null,\"note\":null}\n]\n");
}

#define BOLD(text) TERMINAL_BOLD text TERMINAL_PLAIN
#define RED(text) TERMINAL_RED text TERMINAL_PLAIN
#define GREEN(text) TERMINAL_GREEN text TERMINAL_PLAIN

TEST(people_get_units_changes_and_remarks_but_no_empty_column)
{
    assert_comparison(TABLE_PEOPLE, ON_PIPE,
                      "name        mean   ratio\n"
                      "time      1.50 s  +25.0%  slower\n"
                      "heap    2.00 MiB  -10.0%  smaller\n"
                      "a\\x09b    1.23 M\n");
    /* clang-format off */
    assert_comparison(TABLE_UNCHOSEN, 80,
                      BOLD("name") "        " BOLD("mean") "   " BOLD("ratio") "\n"
                      "time      1.50 s  " RED("+25.0%") "  " RED("slower") "\n"
                      "heap    2.00 MiB  " GREEN("-10.0%") "  " GREEN("smaller") "\n"
                      "a\\x09b    1.23 M\n");
    /* clang-format on */
}

static void print_no_rows(void)
{
    for (format = 0; format < TABLE_FORMAT_COUNT; format++) {
        struct table table;
        table_start(&table, format, TABLE_TSV);
        table_add_column(&table, TEXT("a"), COLUMN_NAME);
        table_add_column(&table, TEXT("b"), COLUMN_SHARE);
        table_finish(&table);
    }
}

TEST(a_table_with_no_rows_has_its_header)
{
    assert_child(print_no_rows, ON_PIPE, 0,
                 "a  b\na\tb\n\"a\",\"b\"\n[]\n| a | b |\n| :-- | --: |\n");
}

static void print_widths(void)
{
    static const char *const settings[] = {"50", "0", "wide"};

    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        setenv("COLUMNS", settings[i], true);
        buffer_printf(output_buffer(), "%zd ", (ssize_t)terminal_width(STDOUT_FILENO));
    }
}

TEST(the_width_is_the_windows_or_else_that_of_columns)
{
    assert_child(print_widths, 132, 0, "132 132 132 ");
    assert_child(print_widths, 0, 0, "50 80 80 ");
    assert_child(print_widths, ON_PIPE, 0, "50 -1 -1 ");
}

RUN_TESTS(cmocka_unit_test(programs_get_every_digit_and_no_remark),
          cmocka_unit_test(people_get_units_changes_and_remarks_but_no_empty_column),
          cmocka_unit_test(a_table_with_no_rows_has_its_header),
          cmocka_unit_test(the_width_is_the_windows_or_else_that_of_columns))
