#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "common/number/decimal.h"
#include "common/parse/table_reader.h"
#include "tests/support/unit.h"

static const char *const VALUE[] = {"value", nullptr};
static const struct header_rule FOREIGN = {VALUE, .splits_at_blanks = true};
static const struct header_rule OURS = {VALUE, .is_ours = true};

static void show_cells(struct buffer *out, const struct text *cells, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        buffer_add_byte(out, i ? '|' : '[');
        buffer_add(out, cells[i]);
    }
    buffer_add_byte(out, ']');
}

static void show_row(struct buffer *out, struct table_reader *reader,
                     const struct header_rule *rule)
{
    int column = table_reader_column(reader, TEXT("value"));
    const char *problem = reader->problem;

    if (!problem && !decimal_is_well_formed(table_reader_number(reader, column)))
        problem = table_reader_explain(reader, column);
    if (!problem)
        show_cells(out, reader->cells.list.items, reader->names.count);
    else if (table_reader_repeats_header(reader) || table_reader_follow_header(reader, rule))
        show_cells(out, reader->names.items, reader->names.count);
    else
        buffer_printf(out, "(%d: %s)", (int)reader->line_number, problem);
}

/* Headers and rows are expected as [cell|cell], and bad rows as (line: problem). */
static void assert_table(const struct header_rule *rule, const char *text, const char *expected)
{
    int fd = memfd_create("table", 0);
    char path[32];
    struct input input;
    struct table_reader reader = table_reader_new(&input);
    struct buffer out = {};

    assert_int_equal(write(fd, text, strlen(text)), strlen(text));
    snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    input_open(&input, path);
    if (table_reader_find_header(&reader, rule)) {
        assert_int_equal(table_reader_column(&reader, TEXT("absent")), NO_COLUMN);
        show_cells(&out, reader.names.items, reader.names.count);
        while (table_reader_next(&reader))
            show_row(&out, &reader, rule);
    }
    assert_buffer(&out, expected);
    table_reader_release(&reader);
    input_close(&input);
    close(fd);
}

TEST(the_header_shows_the_separator)
{
    assert_table(&FOREIGN, "a,b;c\tValue\nx,y;z\t1\n", "[a,b;c|value][x,y;z|1]");
    assert_table(&FOREIGN, "a,b;value\nx,y;1,5\n", "[a,b|value][x,y|1,5]");
    assert_table(&FOREIGN, " a \" b\"  VALUE\n<p q>\t<r> y <1 2\n",
                 "[a|\"|b\"|value](2: the row has 5 cells and the header 4)");
    assert_table(&FOREIGN, "a  value\n <p q> \t 1\n", "[a|value][<p q>|1]");
    assert_table(&FOREIGN, "value\n1\n", "[value][1]");
    assert_table(&OURS, "a value\nx 1\n", "");
}

TEST(titles_are_skipped)
{
    struct buffer far = {};

    assert_table(&FOREIGN, "sep=,\n# a, value\nMarch,3rd\n\n\"x\n#b,2\na,value\nx,1\n",
                 "[a|value][x|1]");
    assert_table(&FOREIGN, "value,\"a\n", "");
    buffer_add_repeated(&far, '\n', TABLE_TITLE_LINES);
    buffer_add_string(&far, "value\n");
    assert_table(&FOREIGN, buffer_string(&far) + 1, "[value]");
    assert_table(&FOREIGN, buffer_string(&far), "");
    buffer_release(&far);
}

TEST(csv_drops_blanks_outside_quotes_and_keeps_all_inside)
{
    assert_table(&FOREIGN, "a , \"value\"\n\t\" x\"\"\\t \n\ny,\" , 1 \n , \n x\"y\t,2,,\n",
                 "[a|value][ x\"\\t \n\ny,|1][x\"y|2]");
}

TEST(tsv_keeps_blanks_unless_they_follow_every_tab)
{
    assert_table(&OURS, "a\tb\tvalue\n x\t y \t1\nx\t y\t 2\nx\ty\t 3\n",
                 "[a|b|value][ x| y |1][x|y|2][x|y| 3]");
    assert_table(&FOREIGN, "a \tvalue\n \"x\" \t1\n y\\t \t2\n", "[a|value][x|1][y\t|2]");
    assert_table(&FOREIGN, "value\ta\tb\n1\t \t\t\n", "[value|a|b][1||]");
}

TEST(tsv_decodes_escapes_and_takes_quotes_as_text_where_they_must_be)
{
    assert_table(&FOREIGN, "a\tvalue\n\\t\\n\\r\\\\\\x\\\t1\n\"x\t2\n\"x\"y\t3\n\"\\t\t\"\"\"\t4\n",
                 "[a|value][\t\n\r\\\\x\\|1][\"x|2][\"x\"y|3][\t\t\"|4]");
    assert_table(&OURS, "\"a\"\tvalue\n\"x\"\t1\n\"x\"\t\"2\"\n", "[\"a\"|value][\"x\"|1][x|2]");
}

TEST(another_header_is_followed_but_a_damaged_row_is_not)
{
    assert_table(&FOREIGN, "a,7,value\nx,y,1\na,7,value\nvalue\t7\n2\ty\nvalue\t8\nvalue a\n",
                 "[a|7|value][x|y|1][a|7|value][value|7][2|y]"
                 "(6: value 'value' is not a number; if this is a second header row, remove it)"
                 "(7: the row has 1 cell and the header 2)");
    assert_table(&OURS, "a,value\n8,value\nx,1\n", "[a|value][8|value][x|1]");
    assert_table(&FOREIGN, "a value\nvalue b\n1 x\n", "[a|value][value|b][1|x]");
}

TEST(a_bad_row_is_explained_and_reading_goes_on)
{
    assert_table(&FOREIGN, "a,value\n,ms\nx,y\n\"x\"y,1\nx,1,5\nx,2\n\"x",
                 "[a|value]"
                 "(2: value 'ms' is not a number; if this is a second header row, remove it)"
                 "(3: value 'y' is not a number)"
                 "(4: text follows a closing quote; double the inner quotes)"
                 "(5: the row has 3 cells and the header 2; a thousands separator or decimal comma "
                 "splits a number)[x|2](7: a quote is never closed)");
}

TEST(a_point_in_a_label_may_stand_beside_a_decimal_comma)
{
    assert_table(&FOREIGN, "value;a\n1,5;x.y\n12;\n1,2e3;\n", "[value|a][1,5|x.y][12|][1,2e3|]");
}

/* Cells are cut 64 bytes at a time. */
TEST(cells_of_any_length_are_cut_where_they_were_joined)
{
    for (int round = 0; round < 5000; round++) {
        struct dialect dialect = {.separator = " ,\t"[round % 3]};
        bool are_words = dialect.separator == ' ';
        struct buffer record = {};
        struct cells cells = {};
        size_t lengths[8], count = 1 + random_below(COUNT_OF(lengths));

        for (size_t i = 0; i < count; i++) {
            lengths[i] = are_words + random_below(random_below(2) ? 3 : 140);
            buffer_add_repeated(&record, dialect.separator,
                                (i > 0) + (are_words ? random_below(70) : 0));
            buffer_add_repeated(&record, 'x', lengths[i]);
        }
        assert_int_equal(cells_split(&cells, buffer_text(&record), dialect), CELLS_SPLIT);
        assert_int_equal(cells.list.count, count);
        for (size_t i = 0; i < count; i++) {
            assert_int_equal(cells.list.items[i].length, lengths[i]);
            assert_false(text_has(cells.list.items[i], dialect.separator));
        }
        cells_release(&cells);
        buffer_release(&record);
    }
}

TEST(quoted_cells_are_limited_too)
{
    const struct dialect csv = {',', true, true};
    struct buffer record = {};
    struct cells cells = {};

    buffer_add_string(&record, "\"\"");
    buffer_add_repeated(&record, ',', CELLS_LIMIT - 1);
    assert_int_equal(cells_split(&cells, buffer_text(&record), csv), CELLS_SPLIT);
    buffer_add_byte(&record, ',');
    assert_int_equal(cells_split(&cells, buffer_text(&record), csv), CELLS_TOO_MANY);
    cells_release(&cells);
    buffer_release(&record);
}

RUN_TESTS(cmocka_unit_test(the_header_shows_the_separator), cmocka_unit_test(titles_are_skipped),
          cmocka_unit_test(csv_drops_blanks_outside_quotes_and_keeps_all_inside),
          cmocka_unit_test(tsv_keeps_blanks_unless_they_follow_every_tab),
          cmocka_unit_test(tsv_decodes_escapes_and_takes_quotes_as_text_where_they_must_be),
          cmocka_unit_test(another_header_is_followed_but_a_damaged_row_is_not),
          cmocka_unit_test(a_bad_row_is_explained_and_reading_goes_on),
          cmocka_unit_test(a_point_in_a_label_may_stand_beside_a_decimal_comma),
          cmocka_unit_test(cells_of_any_length_are_cut_where_they_were_joined),
          cmocka_unit_test(quoted_cells_are_limited_too))
