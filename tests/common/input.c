#include "common/io/input.h"

#include <sys/mman.h>

#include "tests/support/child.h"

static struct text contents;

static void open_contents(struct input *input)
{
    int file = memfd_create("contents", 0);

    output_write_fd(file, contents, "the contents");
    lseek(file, 0, SEEK_SET);
    dup2(file, STDIN_FILENO);
    close(file);
    input_open(input, "-");
}

static void print_lines(void)
{
    struct input input;

    open_contents(&input);
    for (struct text line; input_next_content(&input, &line);)
        buffer_printf(output_buffer(), "%d:%.*s%s|", (int)input.line, TEXT_SHOWN(line),
                      input_is_cut(&input) ? "(cut)" : "");
    input_close(&input);
}

static void assert_read(struct text text, int status, const char *expected)
{
    contents = text;
    assert_child(print_lines, ON_PIPE, status, expected);
}

TEST(line_ends_and_marks_are_taken_off_but_nothing_inside_a_line)
{
    assert_read(TEXT("\xef\xbb\xbfx\r\r\n \t\r\n\xef\xbb\xbfy \n"), 0, "1:x|3:y|");
    assert_read(TEXT("x\ry\n\xef\xac\x81\nz\r!"), 0, "1:x\ry|2:\xef\xac\x81|3:z\r!(cut)|");
    assert_read(TEXT("x\r"), 0, "1:x(cut)|");
}

TEST(other_encodings_and_line_ends_are_named)
{
    const char *wide =
        "profpipe: -:1: UTF-16 text reads as binary; save it as UTF-8, or use iconv -f UTF-16\n";

    assert_read(TEXT("\xff\xfex\0\n\0"), 1, wide);
    assert_read(TEXT("\xfe\xff\0x\0\n"), 1, wide);
    assert_read(TEXT("x\ry\r"), 1,
                "profpipe: -:1: lines end in CR alone; convert them with tr '\\r' '\\n'\n");
}

TEST(a_peek_takes_nothing)
{
    struct input input;
    struct text line;

    contents = TEXT("x\r\ny\nz");
    open_contents(&input);
    assert_true(text_equals(input_peek_raw(&input, 2), contents));
    assert_true(text_equals(input_peek_raw(&input, 99), contents));
    assert_true(text_equals(input_peek_lines(&input, 2), TEXT("x\ny\n")));
    assert_true(text_equals(input_peek_lines(&input, 9), TEXT("x\ny\nz\n")));
    assert_false(input_take_line_if(&input, TEXT("y")));
    assert_true(input_take_line_if(&input, TEXT("x")));
    assert_true(input_next_line(&input, &line) && text_equals(line, TEXT("y")));
    assert_int_equal(input.line, 2);
    input_close(&input);
}

RUN_TESTS(cmocka_unit_test(line_ends_and_marks_are_taken_off_but_nothing_inside_a_line),
          cmocka_unit_test(other_encodings_and_line_ends_are_named),
          cmocka_unit_test(a_peek_takes_nothing))
