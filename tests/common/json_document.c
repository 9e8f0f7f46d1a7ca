#include "common/parse/json_document.h"

#include <sys/socket.h>

#include "tests/support/child.h"

static struct text contents;
static size_t piece_size;

enum { LEAD = 4096 }; /* so many bytes are read at once, whatever the size of the pieces */

/* Standard input becomes LEAD blanks and then `contents`, of which each read gives one piece. */
static void open_contents(struct input *input)
{
    int ends[2];
    char blanks[LEAD];

    socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends);
    if (fork() == 0) {
        close(ends[0]);
        output_write_fd(ends[1], (struct text){memset(blanks, ' ', LEAD), LEAD}, "the lead");
        for (size_t at = 0; at < contents.length; at += piece_size)
            if (write(ends[1], contents.data + at, MIN(piece_size, contents.length - at)) < 0)
                break;
        _exit(0);
    }
    close(ends[1]);
    dup2(ends[0], STDIN_FILENO);
    input_open(input, "-");
}

/* Prints the strings and numbers of each document, an array, only once all of it has been read. */
static void print_items(void)
{
    struct input input;
    struct json_document document;
    struct json *json = &document.json;

    open_contents(&input);
    json_document_open(&document, &input);
    while (json_document_next(&document)) {
        struct text items[8];
        size_t count = 0;
        for (bool started = json_begin_array(json); json_next_item(json, &started);) {
            if (json_peek(json) == '"')
                items[count++] = json_read_string(json);
            else if (json_take_non_finite(json))
                items[count++] = TEXT("?");
            else if (json_number_is_next(json))
                items[count++] = json_read_number(json);
            else
                json_skip(json);
        }
        json_document_check(&document);
        for (size_t i = 0; i < count; i++)
            buffer_printf(output_buffer(), "%.*s|", TEXT_SHOWN(items[i]));
    }
    json_document_close(&document);
    input_close(&input);
}

static void assert_read(struct text text, int status, const char *expected)
{
    contents = text;
    for (piece_size = 1; piece_size <= 7; piece_size += 2)
        assert_child(print_items, ON_PIPE, status, expected);
}

TEST(every_kind_of_token_may_arrive_in_pieces)
{
    assert_read(TEXT("[\"plain\", -12.5e+10,\r\n {\"k\": [true, false, null, 123456, NaN]},\n"
                     "\t\"\\u00e9\\ud83d\\ude00\\\\\\\"\", -Infinity, 0]\n\xef\xbb\xbf[1234567]"),
                0, "plain|-12.5e+10|é😀\\\"|?|0|1234567|");
}

TEST(a_problem_has_its_line_and_column)
{
    assert_read(TEXT("[1,\r\n\n  2 3]"), 1, "profpipe: -:3: expected ',' or ']', at column 5\n");
    assert_read(TEXT("\n[1.e5]"), 1, "profpipe: -:2: expected a number, at column 2\n");
    assert_read(TEXT("[nul]"), 1, "profpipe: -:1: expected a value, at column 4098\n");
    assert_read(TEXT("[\r1]"), 1, "profpipe: -:1: " INPUT_LONE_CR_PROBLEM ", at column 4098\n");
}

TEST(a_cut_is_known_wherever_it_falls)
{
    const char *const cuts[] = {"\n[[[[",      "\n[123",   "\n[12,tru", "\n[12,1e-\n",
                                "\n[\"ab\r\n", "\n[\"a\\", "\n[\"\\u12"};

    for (size_t i = 0; i < COUNT_OF(cuts); i++)
        assert_read(text_from(cuts[i]), 1, "profpipe: -:2: the JSON is cut short, at column 5\n");
}

RUN_TESTS(cmocka_unit_test(every_kind_of_token_may_arrive_in_pieces),
          cmocka_unit_test(a_problem_has_its_line_and_column),
          cmocka_unit_test(a_cut_is_known_wherever_it_falls))
